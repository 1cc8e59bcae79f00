"""N/sftp. Nothing connects: each call is captured, and a rule stands for the server."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from mocknetsuite import db
from mocknetsuite.cabinet import folders
from mocknetsuite.errors import SuiteScriptError, missing_argument, wrong_type
from mocknetsuite.outside.capturing import answering, capture
from mocknetsuite.outside.masking import masked
from mocknetsuite.outside.models import SFTP_ERRORS, Call, SftpRule
from mocknetsuite.outside.sftp_server import Listed, Path, Server
from mocknetsuite.scripting.files import File
from mocknetsuite.scripting.steps import api, captured

# Reported: connecting is free, an upload or a download costs 100 units, and any other SFTP call 10.
_UNITS = {"createConnection": 0, "upload": 100, "download": 100}
_OTHER_UNITS = 10
# Reported: a connection may take 20 s and a transfer 300 s, of a file of up to 100,000,000 bytes.
CONNECT_SECONDS, TRANSFER_SECONDS, MOST_BYTES = 20, 300, 100_000_000
DEFAULT_PORT, LAST_PORT = 22, 65_535
# Reported: a listing gives at most 5,000 entries.
MOST_LISTED = 5_000

_SORT_KEYS = {"NAME": "name", "SIZE": "size", "DATE": "last_modified"}


class Connection:
    def __init__(self, host: str, directory: str) -> None:
        self._host = db.storable(host)
        self._directory = folders.split(directory)

    @property
    def MAX_FILE_SIZE(self) -> int:  # noqa: N802
        return MOST_BYTES

    @property
    def MAX_TRANSFER_TIMEOUT(self) -> int:  # noqa: N802
        return TRANSFER_SECONDS

    @captured
    def upload(
        self,
        file: Any,
        filename: str = "",
        directory: str = "",
        timeout: int = TRANSFER_SECONDS,
        replace_existing: bool = False,
    ) -> None:
        if not isinstance(file, File):
            raise wrong_type("file", "file.File")
        _check_timeout(timeout, TRANSFER_SECONDS, "FTP_INVALID_TRANSFER_TIMEOUT")
        _check_size(file.size)
        path = self._path(directory, filename or file.name)
        shown = masked(file.text()) if file.is_text else f"{file.size:,} bytes"
        with self._call("upload", path, shown, timeout) as server:
            server.put(path, file.content(), replace=replace_existing)

    @captured
    def download(self, filename: str, directory: str = "", timeout: int = TRANSFER_SECONDS) -> File:
        _check_timeout(timeout, TRANSFER_SECONDS, "FTP_INVALID_TRANSFER_TIMEOUT")
        with self._call("download", path := self._path(directory, filename), timeout=timeout) as server:
            _check_size(len(content := server.get(path)))
        return File(path[-1], content)

    @captured
    def list(self, path: str = "", sort: str = "NAME") -> Sequence[Listed]:
        if (key := _SORT_KEYS.get(sort.removesuffix("_DESC"))) is None:
            raise wrong_type("sort", "sftp.Sort")
        with self._call("list", listed := self._path(path)) as server:
            found = server.listing(listed)
        return sorted(found, key=attrgetter(key), reverse=sort.endswith("_DESC"))[:MOST_LISTED]

    @captured
    def move(self, from_: str, to: str) -> None:
        source, target = self._path(from_), self._path(to)
        with self._call("move", source, f"to {self._url(target)}") as server:
            server.move(source, target)

    @captured
    def remove_file(self, path: str) -> None:
        with self._call("removeFile", removed := self._path(path)) as server:
            server.remove_file(removed)

    @captured
    def make_directory(self, path: str) -> None:
        with self._call("makeDirectory", made := self._path(path)) as server:
            server.make_directory(made)

    @captured
    def remove_directory(self, path: str) -> None:
        with self._call("removeDirectory", removed := self._path(path)) as server:
            server.remove_directory(removed)

    def _path(self, *parts: object) -> Path:
        # Assumed: every path starts at the connection's directory, even one that begins with a slash.
        return folders.split("/".join(map(str, [*self._directory, *parts])))

    def _url(self, path: Path) -> str:
        return masked("/".join([f"sftp://{self._host}", *path]))

    @contextmanager
    def _call(
        self, operation: str, path: Path, body: str = "", timeout: int = TRANSFER_SECONDS
    ) -> Iterator[Server]:
        connecting = operation == "createConnection"
        call = Call(method=operation, url=self._url(path), body=body)
        name = f"{'sftp' if connecting else 'Connection'}.{operation}"
        with capture(name, _UNITS.get(operation, _OTHER_UNITS), call):
            rules = (rule for rule in SftpRule.objects.all() if rule.fits(operation, self._host))
            rule = answering(call, rules, "SFTP")
            timed_out = f"FTP_{'CONNECT' if connecting else 'TRANSFER'}_TIMEOUT_EXCEEDED"
            if error := timed_out if rule.delay > timeout else rule.error:
                call.seconds = timeout if error == timed_out else rule.delay
                raise SuiteScriptError(error, SFTP_ERRORS[error])
            yield Server(rule.root(self._host), rule.make_directories)


@captured
def create_connection(
    url: str, *, port: int = DEFAULT_PORT, directory: str = "", timeout: int = CONNECT_SECONDS
) -> Connection:
    """Any user, key and password will do, and none is kept. A rule's error stands for a wrong one."""
    if not url:
        raise missing_argument("sftp.createConnection", "url")
    if not 0 <= port <= LAST_PORT:
        raise SuiteScriptError("FTP_INVALID_PORT_NUMBER", f"The port number {port} is invalid.")
    _check_timeout(timeout, CONNECT_SECONDS, "FTP_INVALID_CONNECTION_TIMEOUT")
    connection = Connection(url, directory)
    with connection._call("createConnection", home := connection._path(), timeout=timeout) as server:
        server.directory(home, "FTP_INVALID_DIRECTORY")
    return connection


@api
def default_port_number() -> int:
    return DEFAULT_PORT


@api
def min_port_number() -> int:
    return 0


@api
def max_port_number() -> int:
    return LAST_PORT


@api
def min_connect_timeout() -> int:
    return 1


@api
def max_connect_timeout() -> int:
    return CONNECT_SECONDS


def _check_timeout(timeout: int, longest: int, error: str) -> None:
    if not 0 < timeout <= longest:
        raise SuiteScriptError(error, f"The timeout must be from 1 to {longest} seconds.")


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise SuiteScriptError("FTP_MAXIMUM_FILE_SIZE_EXCEEDED", f"The file is over {MOST_BYTES:,} bytes.")
