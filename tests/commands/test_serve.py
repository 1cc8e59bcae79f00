import signal
import socket
import stat
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.processes import eventually

REPORTS = "SELECT id, tranid, foreigntotal FROM transaction WHERE type = 'ExpRept' ORDER BY id"


def home_page(link):
    return build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(link).read().decode()


def test_serve_stops_cleanly_and_finds_its_data_again(sandbox):
    first = sandbox.serve()
    assert "Installed: <strong>hardened</strong>" in home_page(first.link)
    before = sandbox.json("query", REPORTS)
    assert first.stop() == 0
    assert first.output.endswith("Ctrl-C stops it.\nStopped.\n")

    second = sandbox.serve()
    assert "Sandbox clock" in home_page(sandbox.run("signin").stdout.strip())
    assert sandbox.json("query", REPORTS) == before != []
    # The demo's own tasks were cut short by the stop, and finish now.
    eventually(lambda: sandbox.json("query", "SELECT id FROM transaction WHERE type = 'Journal'"))
    assert second.stop(signal.SIGTERM) == 0


def test_only_the_owner_can_read_the_sandbox_and_only_one_process_serves_it(embedded):
    server = embedded.serve()
    home_page(server.link)

    assert server.url.startswith("http://127.0.0.1:")
    assert {"secret_key", "admin_password", "sandbox.sqlite3"} < {
        file.name for file in embedded.data.iterdir()
    }
    for path in (embedded.data, *embedded.data.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    second = embedded.run("serve", "--port", 0)
    assert (second.returncode, second.stderr) == (2, "This sandbox is already being served.\n")


def test_a_busy_port_gets_one_line(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = embedded.run("serve", "--port", port)

    assert done.returncode == 2
    assert (
        done.stderr == f"Port {port} cannot be used (Address already in use). Choose another with --port.\n"
    )


def test_a_database_that_is_not_there_gets_one_line(embedded):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"postgres://nobody@127.0.0.1:{unanswered.getsockname()[1]}/none"
        done = embedded.run("query", "SELECT 1 FROM dual", SUITELAB_DATABASE_URL=url)

    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "database cannot be reached" in done.stderr
