"""Reading a file piece by piece."""

import io
import re
from collections import abc
from collections.abc import Callable, Iterable
from typing import Any

from mocknetsuite.cabinet.files import MEGABYTE
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.callbacks import Iterator
from mocknetsuite.scripting.steps import api

# Documented: a script holds at most 10 MB of a file at once: its whole contents, or one line.
MOST_IN_MEMORY = 10 * MEGABYTE


def check_in_memory(size: int) -> None:
    if size > MOST_IN_MEMORY:
        raise SuiteScriptError(
            "SSS_FILE_CONTENT_SIZE_EXCEEDED", "The file content exceeds the maximum allowed size of 10 MB."
        )


def lines_of(text: str) -> abc.Iterator[str]:
    return (line.removesuffix("\n") for line in io.StringIO(text, newline=None))


def segments_of(text: str, separator: str) -> abc.Iterator[str]:
    # Documented: each segment ends with its separator.
    return (found[0] for found in re.finditer(f".*?{re.escape(separator)}|.+", text, re.DOTALL))


class PieceIterator(Iterator[dict[str, str]]):
    def __init__(self, pieces: Iterable[str]) -> None:
        super().__init__(map(_piece, pieces))

    @api
    def next(self) -> dict[str, Any]:
        found = super().next()
        return {**found, **found.get("value", {})}


class Pieces:
    """A file's lines or segments."""

    def __init__(self, read: Callable[[], Iterable[str]]) -> None:
        self._read = read

    @api
    def iterator(self) -> PieceIterator:
        return PieceIterator(self._read())


class Reader:
    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0

    @api
    def read_chars(self, number: int) -> str | None:
        if number <= 0:
            raise SuiteScriptError("SSS_INVALID_READ_SIZE", "Read size must be positive.")
        return self._read_to(self._position + number)

    @api
    def read_until(self, tag: str) -> str | None:
        if not tag:
            raise SuiteScriptError("SSS_TAG_CANNOT_BE_EMPTY", "Tag cannot be empty.")
        # Reported: readUntil includes the tag in what it returns.
        found = self._text.find(tag, self._position)
        return self._read_to(len(self._text) if found < 0 else found + len(tag))

    def _read_to(self, end: int) -> str | None:
        read, self._position = self._text[self._position : end], end
        return read or None


def _piece(text: str) -> dict[str, str]:
    check_in_memory(len(text))
    return {"value": text}
