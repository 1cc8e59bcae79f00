"""A Suitelet's request and response."""

import io
import mimetypes
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.http import content_disposition_header

from mocknetsuite import db
from mocknetsuite.cabinet.filetypes import FILE_TYPES
from mocknetsuite.errors import NotSimulated, SuiteScriptError, wrong_type
from mocknetsuite.scripting import addresses
from mocknetsuite.scripting.files import File
from mocknetsuite.scripting.steps import api
from mocknetsuite.scripting.ui.forms import Page

MOST_CHARACTERS = 50_000_000

# Reported: setting one of these headers on a Suitelet's response gets SSS_INVALID_HEADER.
_BLOCKED = re.compile(
    "allow|content-(location|md5|range)|date|location|proxy-authenticate|public-key-pins(-report-only)?"
    "|retry-after|server|strict-transport-security|upgrade-insecure-requests|warning|www-authenticate"
)
_HEADER_NAME = re.compile(r"[a-z0-9_.-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class ServerRequest:
    """Every value is a string, and a checkbox is T or F."""

    method: str = "GET"
    parameters: Mapping[str, str] = field(default_factory=dict)
    #: A submitted form's sublists: every line that was shown, whether ticked or not.
    sublists: Mapping[str, Sequence[Mapping[str, str]]] = field(default_factory=dict, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict)
    body: str = ""
    url: str = ""
    client_ip_address: str = ""
    files: Mapping[str, File] = field(default_factory=dict)

    @api
    def get_line_count(self, group: str) -> int:
        # Assumed: a sublist that was not submitted has -1 lines, and a value that was not is null.
        lines = self.sublists.get(group.lower())
        return -1 if lines is None else len(lines)

    @api
    def get_sublist_value(self, group: str, name: str, line: int) -> str | None:
        lines = self.sublists.get(group.lower(), ())
        return lines[line].get(name.lower()) if 0 <= line < len(lines) else None


@dataclass
class ServerResponse:
    page: Page | None = field(default=None, repr=False)
    file: File | None = field(default=None, repr=False)
    #: Where it sends the browser, in place of all that was written.
    location: str = field(default="", repr=False)
    _text: io.StringIO = field(default_factory=io.StringIO)
    _headers: dict[str, list[str]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self._text.getvalue()

    @property
    def headers(self) -> dict[str, str | list[str]]:
        # Reported: a header with several values reads as an array.
        return {name: values if values[1:] else values[0] for name, values in self._headers.items()}

    @api
    def write(self, output: str) -> None:
        if self._text.tell() + len(output) > MOST_CHARACTERS:
            raise NotSimulated(f"a response of more than {MOST_CHARACTERS:,} characters")
        self._text.write(output)

    @api
    def write_line(self, output: str) -> None:
        self.write(f"{output}\n")

    @api
    def write_page(self, page_object: Any) -> None:
        if not isinstance(page_object, Page):
            raise wrong_type("pageObject", "serverWidget.Form or serverWidget.List")
        self.page = page_object

    @api
    def write_file(self, file: Any, is_inline: bool = False) -> None:
        if not isinstance(file, File):
            raise wrong_type("file", "file.File")
        self.file = file
        name = db.storable(str(file.name))
        # Assumed: headers that the script has set stand, and the others follow the file's name and type.
        for header, value in [
            ("Content-Type", _media_type(file)),
            ("Content-Disposition", content_disposition_header(not is_inline, name) or "inline"),
        ]:
            if self.get_header(header) is None:
                self.set_header(header, value)

    @api
    def add_header(self, name: str, value: str) -> None:
        self._headers.setdefault(self._checked(name, value), []).append(value)

    @api
    def set_header(self, name: str, value: str) -> None:
        self._headers[self._checked(name, value)] = [value]

    @api
    def get_header(self, name: str) -> str | list[str] | None:
        return self.headers.get(self._spelling(name))

    @api
    def send_redirect(
        self,
        type: str,
        identifier: str,
        id: str = "",
        edit_mode: bool = False,
        parameters: addresses.Params = None,
    ) -> None:
        match type.upper():
            case "RECORD":
                addresses.redirect(addresses.of_record(identifier, id, edit_mode, parameters))
            case "SUITELET" | "RESTLET":
                addresses.redirect(addresses.of_script(identifier, id, parameters))
            case _:
                raise NotSimulated(f"sendRedirect to a {type}")

    def _checked(self, name: str, value: str) -> str:
        if (
            not _HEADER_NAME.fullmatch(name.lower())
            or _BLOCKED.fullmatch(name.lower())
            or _CONTROL.search(value)
        ):
            raise SuiteScriptError("SSS_INVALID_HEADER", f"One or more headers are not valid: {name}")
        return self._spelling(name)

    def _spelling(self, name: str) -> str:
        return next((known for known in self._headers if known.lower() == name.lower()), name)


def _media_type(file: File) -> str:
    extension, *_ = FILE_TYPES[file.file_type].extensions.partition(" ")
    found = mimetypes.guess_type(f"file{extension}")[0] or "application/octet-stream"
    return f"{found}; charset={file.encoding or 'UTF-8'}" if file.is_text else found


@dataclass(frozen=True)
class SuiteletContext:
    request: ServerRequest
    response: ServerResponse
