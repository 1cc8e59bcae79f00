def test_query_prints_a_table_and_says_when_the_sandbox_is_new(sandbox):
    first = sandbox.run("query", "SELECT name, symbol FROM currency;")
    refused = sandbox.run("query", "SELECT * FROM auth_user")

    assert [line.split() for line in first.stdout.splitlines()[2:]] == [["US", "Dollar", "USD"], ["1", "row"]]
    assert first.stderr.endswith("held no sandbox, so this is a new, empty one.\n")
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert "auth_user" in refused.stderr
