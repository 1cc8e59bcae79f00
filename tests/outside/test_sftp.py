import pytest

from mocknetsuite.account.models import Event
from mocknetsuite.cabinet import files
from mocknetsuite.n import file, sftp
from mocknetsuite.outside.models import Call, SftpRule
from tests.support import refused, run, scheduled

HOST = "sftp.example"
HOME = f"/SFTP/{HOST}/home"


@pytest.fixture
def connection(account):
    SftpRule.objects.create(host="*.EXAMPLE", position=1)
    files.write(f"{HOME}/in/b.csv", b"1")
    files.write(f"{HOME}/in/a.txt", b"22")
    return sftp.create_connection(HOST, directory="/home")


def names(listing):
    return [each.name for each in listing]


def test_a_download_sees_an_upload(account, connection):
    got = []

    def execute(context):
        connection.make_directory("out")
        connection.upload(file.create("a.csv", "CSV", "old"), directory="/out/")
        connection.upload(file.create("b.csv", "CSV", "new"), "a.csv", "out", replace_existing=True)
        got.append(connection.download("a.csv", "out"))

    task = run(account, scheduled(execute))

    assert (got[0].name, got[0].file_type, got[0].get_contents()) == ("a.csv", "CSV", "new")
    assert files.read(f"{HOME}/out/a.csv") == b"new"
    assert Call.objects.filter(task=task.pk, method="upload").latest("pk").body == "new"
    steps = Event.objects.filter(call__startswith="Connection.").order_by("pk")
    assert [each.units for each in steps] == [10, 100, 100, 100]


def test_files_are_listed_moved_and_removed(connection):
    assert names(connection.list("/in/", "SIZE")) == ["b.csv", "a.txt"]
    assert names(connection.list("in/*.txt", "DATE_DESC")) == ["a.txt"]

    connection.move("in/a.txt", "c.txt")
    connection.move("in", "done")
    assert [(each.name, each.directory) for each in connection.list()] == [("c.txt", False), ("done", True)]

    connection.remove_file("done/b.csv")
    connection.remove_directory("done")
    assert names(connection.list()) == ["c.txt"]


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda c: c.upload(file.create("b.csv", "CSV"), directory="in"), "FTP_FILE_ALREADY_EXISTS"),
        (lambda c: c.upload(file.create("b.csv", "CSV"), directory="out"), "FTP_NO_SUCH_FILE_OR_DIRECTORY"),
        (lambda c: c.upload("text"), "WRONG_PARAMETER_TYPE"),
        (lambda c: c.download("c.csv", "in"), "FTP_NO_SUCH_FILE_OR_DIRECTORY"),
        (lambda c: c.download("b.csv", "in", 301), "FTP_INVALID_TRANSFER_TIMEOUT"),
        (lambda c: c.list("out"), "FTP_INVALID_DIRECTORY"),
        (lambda c: c.move("in/a.txt", "in/b.csv"), "FTP_INVALID_MOVE"),
        (lambda c: c.move("in", "in/deeper"), "FTP_INVALID_MOVE"),
        (lambda c: c.make_directory("a/b"), "FTP_DIRECTORY_NOT_FOUND"),
        (lambda c: c.remove_directory("in"), "FTP_DIRECTORY_NOT_EMPTY"),
        (lambda c: c.remove_directory(".."), "FTP_PERMISSION_DENIED"),
        (lambda c: sftp.create_connection(HOST, directory="none"), "FTP_INVALID_DIRECTORY"),
        (lambda c: sftp.create_connection("elsewhere.test"), "NOT_SIMULATED"),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(connection, call, name):
    with refused(name):
        call(connection)
    assert [(each.name, each.size) for each in connection.list("in")] == [("a.txt", 2), ("b.csv", 1)]


def test_no_path_leaves_the_servers_folder(connection):
    connection.upload(file.create("a.js", "JAVASCRIPT", "x"), directory="../../../..")

    assert files.read(f"/SFTP/{HOST}/a.js") == b"x"


def test_a_rule_can_make_the_directories_that_a_script_expects(account):
    SftpRule.objects.create(host=HOST, folder="/Bank", make_directories=True)

    sftp.create_connection(HOST, directory="a").upload(file.create("c.csv", "CSV", "x"), directory="b")

    assert files.read("/Bank/a/b/c.csv") == b"x"


def test_a_rule_can_fail_or_slow_one_operation(connection):
    SftpRule.objects.create(host=HOST, operation="move", error="CONNECTION_RESET", times=1)
    SftpRule.objects.create(host=HOST, operation="download", delay=60)

    with refused("CONNECTION_RESET"):
        connection.move("in/a.txt", "a.txt")
    connection.move("in/a.txt", "a.txt")
    with refused("FTP_TRANSFER_TIMEOUT_EXCEEDED"):
        connection.download("a.txt", timeout=30)
    assert connection.download("a.txt").size == 2
