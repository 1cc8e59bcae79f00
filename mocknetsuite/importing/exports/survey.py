"""The first reading of a file, which touches no record: what its columns are, and which rows go together."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from mocknetsuite.errors import InputError
from mocknetsuite.importing.exports import spellings, vocabulary
from mocknetsuite.importing.exports.layouts import CHECKED, Column, Layout
from mocknetsuite.importing.exports.options import BadCell, Options, Problem, quoted
from mocknetsuite.importing.exports.report import Progress, Report
from mocknetsuite.importing.exports.sheets import Row, Sheet
from mocknetsuite.importing.exports.staging import Stage
from mocknetsuite.importing.exports.vocabulary import INTERNAL_ID, MAIN_LINE, TYPE
from mocknetsuite.records import schema
from mocknetsuite.records.fields import DATE_TYPES, DIGITS, ID_TYPES, Field, FieldType
from mocknetsuite.records.types import Kind, RecordType

NUMBER_TYPES = (FieldType.INTEGER, FieldType.FLOAT, FieldType.CURRENCY, FieldType.PERCENT)
#: What a column of a field that nothing declares may turn out to hold.
_GUESSES: dict[FieldType, Callable[[str], bool]] = {
    FieldType.CHECKBOX: spellings.is_yes_or_no,
    FieldType.DATE: lambda text: spellings.is_date(text) and ":" not in text,
    FieldType.DATETIMETZ: spellings.is_date,
    FieldType.FLOAT: spellings.is_number,
    FieldType.TEXT: bool,
}
_WHOLE = re.compile(r"(-?\d{1,3}(?:[,. \xa0\u202f]\d{3})+|-?\d+)(?:[.,]00?)?")


def whole_number(text: str) -> int | None:
    """An internal ID, even where a spreadsheet has given it a format."""
    found = _WHOLE.fullmatch(text)
    return int(re.sub(r"[^-\d]", "", found[1])) if found and len(found[1]) <= DIGITS else None


def is_main_mark(text: str) -> bool:
    return text == "*" or (spellings.is_yes_or_no(text) and spellings.checkbox(text))


class Survey:
    def __init__(self, types: Sequence[RecordType], options: Options, stage: Stage, report: Report) -> None:
        self._types, self._options, self._stage, self._report = types, options, stage, report
        self.spellings = spellings.Spellings(options)
        #: By the types that have rows in the file.
        self.layouts: dict[str, Layout] = {}
        self._guesses: dict[int, list[FieldType]] = defaultdict(lambda: list(_GUESSES))
        #: The document number of the record above, if that began with a main line.
        self._main_number: str | None = None
        self._type_called = functools.lru_cache(maxsize=256)(functools.partial(_type_called, types))

    def guess(self, column: Column) -> FieldType:
        return self._guesses[column.index][0]

    def read(self, path: Path, progress: Progress) -> None:
        blank = Layout(self._types[0], [], {})
        chosen = {name.casefold() for name in self._options.columns}

        @functools.cache
        def is_header(text: str) -> bool:
            named = text.casefold() in chosen or text.lower().startswith(self._types[0].custom_prefixes)
            return named or (len(text) < 250 and blank.knows(text))

        sheet = Sheet(path, self._options.encoding, is_header, self._report)
        self._headers, layout = sheet.headers, None
        self._first = Layout(self._types[0], sheet.headers, self._options.columns)
        if len(self._types) > 1 and TYPE.id not in self._first.marks:
            raise Problem(f"a file of any {self._report.type} needs a Type column.", sheet.header_row)
        try:
            for row in sheet.rows():
                layout = self._add(row, layout)
                self._report.rows += 1
                progress("Reading", self._report.rows, None)
        finally:
            self._report.columns = [self._described(index) for index in range(len(self._headers))]
        for index in {each.index for each in self._first.asked}:
            if (column := self._report.columns[index])["ignored"]:
                raise InputError(
                    f"--column cannot be used for {quoted(column['header'])}. {column['ignored']}"
                )

    def _add(self, row: Row, previous: Layout | None) -> Layout:
        number, cells = row
        if previous and _continues(previous, cells, self._main_number):
            layout = previous
            self._stage.add_to_last(row)
        else:
            layout = self._layout_of(row)
            is_main = is_main_mark(layout.cell(cells, MAIN_LINE.id))
            self._main_number = layout.cell(cells, "tranid") if is_main else None
            record_id = _internal_id(layout, row)
            key, name = _key(layout, row, record_id)
            if self._stage.add(row, key, layout.type.id, record_id, name) != layout.type.id:
                raise Problem("an earlier row gives this ID to a record of another type.", number)
        for column in layout.columns:
            if text := cells[column.index]:
                self._see(column, column.body or next(iter(column.lines.values()), None), text, number)
        return layout

    def _see(self, column: Column, field: Field | None, text: str, row: int) -> None:
        if field is None or field is INTERNAL_ID:
            return
        kind = field.type
        if field.guessed:
            self._guesses[column.index] = [
                each for each in self._guesses[column.index] if _GUESSES[each](text)
            ]
            kind = self.guess(column)
        elif _has_no_list(field) and None in (whole_number(each.strip()) for each in re.split("[|,]", text)):
            column.ignore(f"It holds names, and the account has no list for {field.id} to look them up in.")
        if kind in DATE_TYPES:
            self.spellings.see_date(text, row)
        elif kind in NUMBER_TYPES:
            self.spellings.see_number(text, row)

    def _layout_of(self, row: Row) -> Layout:
        try:
            record_type = self._type_called(self._first.cell(row[1], TYPE.id))
        except BadCell as error:
            raise Problem(str(error), row[0], self._first.marks[TYPE.id].header) from None
        if record_type.id not in self.layouts:
            self.layouts[record_type.id] = Layout(record_type, self._headers, self._options.columns)
        return self.layouts[record_type.id]

    def _described(self, index: int) -> dict[str, Any]:
        columns = [each.columns[index] for each in self.layouts.values() or [self._first]]
        inferred = {field_id for each in self.layouts.values() for field_id in each.inferred}
        fields = {
            name
            + " (inferred)" * (each.id in inferred)
            + " (checked)" * (each.computed and name in CHECKED): 1
            for column in columns
            for name, each in column.fields.items()
        }
        ignored = "" if fields else columns[0].ignored
        return {"header": self._headers[index], "fields": list(fields), "ignored": ignored}


def _type_called(types: Sequence[RecordType], text: str) -> RecordType:
    first, group = types[0], types[0].group
    kin = [each for each in schema.record_types().values() if each.group == group]
    called = next((each for each in (*types, *kin) if vocabulary.is_called(each, text)), None)
    if called and (called in types or called.family == first.id):
        return called
    if len(types) > 1:
        raise BadCell(f"{quoted(text)} is no type of {group} that is known here. Leave such rows out.")
    # A Type may also be less exact than the type asked for, or mean something else, such as Individual.
    if called and not (called.code and called.code == first.code):
        raise BadCell(f"{quoted(text)} is not {first.id}. For mixed types, import it as {group}.")
    return first


def _has_no_list(field: Field) -> bool:
    return field.type in (*ID_TYPES, FieldType.MULTISELECT) and not (field.source or field.options)


def _internal_id(layout: Layout, row: Row) -> int | None:
    if not (text := layout.cell(row[1], INTERNAL_ID.id)):
        return None
    if not (found := whole_number(text)):
        raise Problem(f"{quoted(text)} is not an internal ID.", row[0], layout.marks[INTERNAL_ID.id].header)
    return found


def _key(layout: Layout, row: Row, record_id: int | None) -> tuple[str, str]:
    """What the rows of one record share and, for a record that has no ID, its name."""
    number, cells = row
    if record_id:
        return f"id {record_id}", ""
    if external_id := layout.cell(cells, "externalid"):
        return f"external {external_id.casefold()!r}", ""
    parts = [layout.cell(cells, each).casefold() for each in layout.naming]
    # Documented: document numbers are not unique, so two vendors' bills may share one.
    name = repr([layout.type.id, *parts, layout.cell(cells, layout.type.entity_field)]) if any(parts) else ""
    marked = layout.type.has_main_line and is_main_mark(layout.cell(cells, MAIN_LINE.id))
    has_lines = any(each.lines for each in layout.columns)
    return name if name and has_lines and not marked else f"row {number}", name


def _continues(previous: Layout, cells: list[str], main_number: str | None) -> bool:
    """Whether the row is a further line of the record above, and has no ID to say so."""
    if previous.type.kind is not Kind.TRANSACTION or any(
        previous.cell(cells, each) for each in (INTERNAL_ID.id, "externalid")
    ):
        return False
    if main_number is not None and previous.type.has_main_line:
        is_main = is_main_mark(previous.cell(cells, MAIN_LINE.id))
        return not is_main and previous.cell(cells, "tranid") in ("", main_number)
    own = [
        each for each in previous.body.values() if each.body and not each.lines and each.body.id != "account"
    ]
    return bool(own) and not any(cells[each.index] for each in own)
