"""A file as a spreadsheet shows it: a header, and numbered rows of clean cells."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from bs4 import UnicodeDammit

from mocknetsuite.errors import InputError
from mocknetsuite.importing.exports.options import MOST_COLUMNS, MOST_MEGABYTES, MOST_ROWS, Problem, quoted
from mocknetsuite.importing.exports.report import Report

Row = tuple[int, list[str]]

#: What NetSuite and Excel write, in the order to try them. Excel's UTF-16 has a byte order mark.
_ENCODINGS = ["utf-8", "cp1252"]
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Reported: a summary search puts "- None -" in an empty group.
# Documented: some exports put an apostrophe before a value that a spreadsheet would take for a formula.
_WRAPPING = re.compile(r"""\A'?- ?None ?-\Z|\A'(?=[-+=@])|\A="(.*)"\Z""", re.IGNORECASE)
# Assumed: a summary search ends with an Overall Total row.
_TOTAL = re.compile(r"((overall|grand|sub) ?)?totals?( - .*| for .*)? ?:?", re.IGNORECASE)
_FIGURE = re.compile(r"[\W\d]*")
_RULE = re.compile(r"[-=_:]*")


class Sheet:
    def __init__(self, path: Path, encoding: str, is_header: Callable[[str], bool], report: Report) -> None:
        self._report = report
        self._text, report.encoding = _decoded(path, encoding)
        if not (encoding or report.encoding.startswith("utf")):
            report.note(f"the file was read as {report.encoding}. If letters look wrong, give --encoding.", 1)
        tries = [
            ((sum(map(is_header, cells[:MOST_COLUMNS])), sum(map(bool, cells))), delimiter, number, cells)
            for delimiter in _DELIMITERS
            for number, cells in self._first_rows(delimiter)
        ]
        # The header is the row that names the most fields, which a title above it does not.
        best = max(tries, key=lambda each: each[0], default=None)
        if best is None or not best[0][0]:
            raise InputError(
                f"None of the file's first {_HEADER_WITHIN} rows is a header that names a field of "
                f"{report.type}. Check the record type, and that the file is CSV and not an Excel workbook."
            )
        _, report.delimiter, self.header_row, self.headers = best
        if len(self.headers) > MOST_COLUMNS:
            raise Problem(f"a file may have at most {MOST_COLUMNS:,} columns.", self.header_row)

    def rows(self) -> Iterator[Row]:
        width = len(self.headers)
        for number, cells in islice(self._parsed(self._report.delimiter), self.header_row, None):
            if number - self.header_row > MOST_ROWS:
                raise Problem(f"a file may have at most {MOST_ROWS:,} rows. Split it.", number)
            if cells == self.headers or all(map(_RULE.fullmatch, cells)):
                continue
            first, *rest = filter(None, cells)
            if _TOTAL.fullmatch(first) and all(map(_FIGURE.fullmatch, rest)):
                self._report.note("a total row was left out.", number)
            elif any(cells[width:]) or (len(cells) == 1 and width > 2):
                # Documented: a row that is longer than the header fails, and a shorter one passes.
                raise Problem(
                    f"it has {len(cells)} cells, and the header has {width}. Remove a row that is no record, "
                    f"and put quotes around a value that holds {self._report.delimiter!r}.",
                    number,
                )
            else:
                yield number, (cells + [""] * width)[:width]

    def _first_rows(self, delimiter: str) -> Iterator[Row]:
        # With the wrong delimiter, quotes fall in the wrong places.
        with suppress(Problem):
            yield from islice(self._parsed(delimiter), _HEADER_WITHIN)

    def _parsed(self, delimiter: str) -> Iterator[Row]:
        lines = (line[0] for line in _LINE.finditer(self._text))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                yield number, list(map(_cleaned, cells))
        except csv.Error as error:
            cause = f"it is not CSV ({error}). Look for a quote that is not closed, or not doubled."
            raise Problem(cause, number + 1) from None


def check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise InputError(f"A file may be at most {MOST_MEGABYTES} MB. Split it, and import each part.")


def _decoded(path: Path, encoding: str) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    check_size(len(content))
    if not content:
        raise InputError("The file is empty.")
    found = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=_ENCODINGS)
    if found.contains_replacement_characters or (encoding and len(found.tried_encodings) > 1):
        raise InputError(
            f"The file is not text in {quoted(encoding) if encoding else 'UTF-8, Windows-1252 or UTF-16'}. "
            "Save an Excel workbook as CSV first, or name the file's encoding with --encoding."
        )
    return found.unicode_markup or "", found.original_encoding or ""


def _cleaned(cell: str) -> str:
    text = cell.strip().replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")
    return text and _WRAPPING.sub(r"\1", normalize("NFC", text))
