"""A file as a script holds it."""

import base64
from collections.abc import Iterator
from typing import Any, Self

from mocknetsuite.account.roles import Level
from mocknetsuite.cabinet import encodings, files, folders
from mocknetsuite.cabinet.filetypes import FILE_TYPES, type_of
from mocknetsuite.cabinet.record_types import PERMISSION
from mocknetsuite.errors import SuiteScriptError, missing_argument
from mocknetsuite.records import store
from mocknetsuite.scripting import latency, session, streams
from mocknetsuite.scripting.steps import api, step

# Documented: file.load costs 10 units, and File.save, file.copy and file.delete 20.
LOAD_UNITS, WRITE_UNITS = 10, 20
# Reported: a file that has no folder yet has the folder -1.
NO_FOLDER = -1


def require(level: Level) -> None:
    session.current().identity.role.require(PERMISSION, level)


class File:
    """Without a type, such as for an upload, it takes the one that its name suggests."""

    def __init__(self, name: str, content: bytes, file_type: str | None = None) -> None:
        self.name = name
        self.folder: int | str | None = NO_FOLDER
        self.description: str | None = None
        self.encoding: str | None = None
        self.is_inactive = False
        self.is_online = False
        self._type = file_type or type_of(name)
        self._id: int | None = None
        self._path: str | None = None
        self._content = content
        self._appended = bytearray()
        self._unread: Iterator[str] | None = None
        #: The encoding of text that the script gave, which follows `encoding` if that is set later.
        self._written_in: str | None = None

    @classmethod
    def of_text(cls, name: str, text: str, file_type: str) -> Self:
        made = cls(name, encodings.encode(text, "UTF-8"), file_type)
        made._written_in = "UTF-8"
        return made

    @classmethod
    def stored(cls, file_id: int) -> Self:
        values = store.load("file", file_id).values
        loaded = cls(values["name"], files.content_of(file_id) or b"", values["filetype"])
        loaded.folder, loaded.description = values["folder"], values.get("description")
        loaded.encoding = values.get("encoding")
        loaded.is_inactive, loaded.is_online = values["isinactive"], values["isonline"]
        loaded._id, loaded._path = file_id, folders.path_of(values["folder"], values["name"])
        return loaded

    @property
    def id(self) -> str | None:
        # Reported: a loaded file's id is a string, and a new file has none even after its save.
        return None if self._id is None else str(self._id)

    @property
    def path(self) -> str:
        return self._path.removeprefix("/") if self._path else self.name

    @property
    def url(self) -> str | None:
        return None if self._id is None else files.url_of(self._id)

    @property
    def file_type(self) -> str:
        return self._type

    @property
    def is_text(self) -> bool:
        return FILE_TYPES[self._type].is_text

    @property
    def size(self) -> int:
        return len(self._content) + len(self._appended)

    @property
    def lines(self) -> streams.Pieces:
        return streams.Pieces(self._lines)

    @api
    def get_contents(self) -> str:
        streams.check_in_memory(self.size)
        # Documented: the contents of a file that is not text are base64.
        return self.text() if self.is_text else base64.b64encode(self.content()).decode()

    @api
    def get_reader(self) -> streams.Reader:
        return streams.Reader(self.text())

    @api
    def get_segments(self, separator: str) -> streams.Pieces:
        if not separator:
            raise SuiteScriptError("SSS_INVALID_SEGMENT_SEPARATOR", "Segment separator must not be empty.")
        return streams.Pieces(lambda: streams.segments_of(self.text(), separator))

    @api
    def append_line(self, value: str) -> Self:
        # Assumed: appendLine puts its line break after the value, and none before it.
        return self.append(f"{value}\n")

    @api
    def append(self, value: str) -> Self:
        if self._unread is not None:
            # Documented: a file is either being read by line or appended to, until it is reset or saved.
            raise SuiteScriptError(
                "YOU_CANNOT_WRITE_TO_A_FILE_AFTER_YOU_BEGAN_READING_FROM_IT",
                "You cannot write to a file after you began reading from it.",
            )
        added = encodings.encode(value, self._written_in or self.encoding)
        streams.check_in_memory(len(added))
        files.check_size(self.size + len(added))
        self._appended += added
        return self

    @api
    def reset_stream(self) -> None:
        # Documented: resetStream drops the lines that were appended and not saved.
        self._appended, self._unread = bytearray(), None

    @api
    def save(self) -> int:
        if self.folder in (None, "", NO_FOLDER):
            raise missing_argument("File.save", "folder")
        with step("File.save", units=WRITE_UNITS, seconds=latency.FILE, writes=True) as event:
            require(Level.CREATE if self._id is None else Level.EDIT)
            saved = files.save(self.values(), self.content(), self._id, session.current().identity)
            event.record_type, event.record_id, event.detail = "file", saved, f"saved {self.name}"
        self._content += self._appended
        self.reset_stream()
        return saved

    @api
    def to_json(self) -> dict[str, Any]:
        return {
            "type": "file.File",
            **{name: getattr(self, name) for name in ("id", "name", "description", "path", "url", "folder")},
            "fileType": self.file_type,
            "isText": self.is_text,
            "size": self.size,
            "encoding": self.encoding,
            "isInactive": self.is_inactive,
            "isOnline": self.is_online,
        }

    def content(self) -> bytes:
        held = self._content + self._appended
        if self._written_in:
            return encodings.encode(encodings.decode(held, self._written_in), self.encoding)
        return held

    def text(self) -> str:
        return encodings.decode(self.content(), self.encoding)

    def values(self) -> dict[str, Any]:
        """The fields of its record."""
        encodings.codec(self.encoding)
        return {
            "name": self.name,
            "folder": self.folder,
            "filetype": self._type,
            "description": self.description,
            "encoding": self.encoding,
            "isinactive": bool(self.is_inactive),
            "isonline": bool(self.is_online),
        }

    def input_pairs(self) -> Iterator[tuple[int, str]]:
        # Documented: a file as Map/Reduce input gives its lines, numbered from 0, and none may be empty.
        for number, line in enumerate(streams.lines_of(self.text())):
            if not line:
                raise SuiteScriptError(
                    "SSS_INVALID_INPUT_DATA", f"Line {number + 1} of {self.name} is empty."
                )
            yield number, line

    def _lines(self) -> Iterator[str]:
        if self._appended:
            raise SuiteScriptError(
                "YOU_CANNOT_READ_FROM_A_FILE_AFTER_YOU_BEGAN_WRITING_TO_IT",
                "You cannot read from a file after you began writing to it.",
            )
        # Assumed: a second iterator over a file's lines carries on where the first stopped.
        # Assumed: a file that was never saved gives its lines too, though one report says that it gives none.
        self._unread = self._unread or streams.lines_of(self.text())
        return self._unread
