import pytest

from mocknetsuite.errors import InputError
from mocknetsuite.n import https, sftp
from mocknetsuite.outside import rule_files
from mocknetsuite.outside.models import HttpRule

RULES = """
[[http]]
method = "get"
url = "https://shop.example/*"
headers = { Content-Type = "text/plain" }
body = "café"
delay = 2

[[sftp]]
host = "sftp.example"
files = { "/in/a.csv" = "a,1", "/in/done/" = "" }
"""


@pytest.fixture
def install(account, tmp_path):
    def install(content):
        (path := tmp_path / "replies.toml").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return rule_files.install(path)

    return install


@pytest.mark.parametrize("content", [RULES, "\ufeff" + RULES.replace("\n", "\r\n")])
def test_a_files_rules_answer_calls(install, content):
    assert install(content) == 2

    assert https.get("https://shop.example/a").body == "café"
    assert [each.name for each in sftp.create_connection("sftp.example").list("in")] == ["a.csv", "done"]


def test_a_file_replaces_the_last_one_and_goes_before_the_admins_rules(install):
    HttpRule.objects.create(url="*", body="admin")
    install(RULES)
    install('[[http]]\nurl = "*"\nbody = "file"\ntimes = 1')

    assert [https.get("https://shop.example/a").body for _ in range(2)] == ["file", "admin"]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("http:\n  - url: a", "It is not TOML: .* line 1"),
        (RULES.encode("utf-16"), "It is not UTF-8"),
        ("[http]", "double brackets"),
        ("[[ftp]]", "no kind of rule 'ftp'"),
        ("[[http]]\n" * 1001, "more than 1,000 rules"),
        (RULES + "[[http]]", r"\[\[http\]\] number 2: url: This field cannot be blank"),
        ('[[http]]\nurl = "shop.example"', "url: Begin it with https://"),
        ('[[http]]\nurl = "*"\ncode = 200', "no key 'code'. Choose from: method, "),
        ('[[http]]\nurl = "*"\nstatus = true', "status must be a whole number"),
        ('[[http]]\nurl = "*"\ndelay = nan', "delay must be a number"),
        ('[[http]]\nurl = "*"\ntimes = -1', "times: Ensure this value"),
        ('[[http]]\nurl = "*"\nbody = "\\u0000"', "NUL"),
        ('[[http]]\nurl = "*"\nheaders = { Age = 3 }', "'Age' in headers must be text"),
        ('[[http]]\nurl = "*"\nerror = "TIMEOUT"', "Choose from: SSS_REQUEST_TIME_EXCEEDED"),
        ('[[sftp]]\nhost = "*"\nfiles = { "a.csv" = "" }', "needs a folder"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_says_what_is_wrong_and_changes_nothing(install, content, problem):
    install(RULES)

    with pytest.raises(InputError, match=f"replies.toml: .*{problem}"):
        install(content)
    assert HttpRule.objects.get().body == "café"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"none\.toml: No such file"):
        rule_files.install(tmp_path / "none.toml")
