"""Which column fills which field of one record type."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from mocknetsuite.errors import InputError
from mocknetsuite.importing.exports import addresses, vocabulary
from mocknetsuite.importing.exports.options import quoted
from mocknetsuite.importing.exports.vocabulary import BODY, INTERNAL_ID, LINE, TYPE, Heading
from mocknetsuite.records import inference
from mocknetsuite.records.fields import CUSTOM_PREFIXES, Field, FieldType
from mocknetsuite.records.types import FieldSet, Kind, RecordType, Sublist, Values

#: Of the fields that a save works out, those that a file may bring, or that show where a line belongs.
_KEPT = ("line", "createdfrom", "entity", "item", "orderline")
#: Those that are compared with what the save works out.
CHECKED = ("status", "total")
#: Any line that has one of these can be given as any other.
_AMOUNTS = tuple(Field(each, each, FieldType.CURRENCY) for each in ("amount", "debit", "credit"))
_FOREIGN = re.compile(r"\(foreign currency\)|\A(fx|foreign)amount\Z", re.IGNORECASE)


@dataclass(eq=False)
class Column:
    index: int
    header: str
    body: Field | None = None
    #: By sublist.
    lines: dict[str, Field] = field(default_factory=dict)
    #: Which address it is a part of, and which part.
    address: tuple[str, Field] | None = None
    #: How it refers to records, if its header says.
    by: str = ""
    #: Whether its header says that it is the body's.
    is_main: bool = False
    ignored: str = "No field has this label or id."

    @property
    def fields(self) -> dict[str, Field]:
        found = {self.body.id: self.body} if self.body else {}
        if self.address:
            found[f"{self.address[0]}.{self.address[1].id}"] = self.address[1]
        return found | {f"{sublist}.{each.id}": each for sublist, each in self.lines.items()}

    def ignore(self, reason: str) -> None:
        self.body, self.lines, self.address, self.ignored = None, {}, None, reason


class Layout:
    def __init__(self, record_type: RecordType, headers: Sequence[str], chosen: Mapping[str, str]) -> None:
        self.type = record_type
        self.columns = [Column(index, header) for index, header in enumerate(headers)]
        #: The ids of fields that nothing declares, and that the type is to be given.
        self.inferred: list[str] = []
        self._taken: dict[tuple[str, str], Column] = {}
        asked = {self._column(name): field_id for name, field_id in chosen.items()}
        for column, field_id in asked.items():
            column.ignored = "It was asked to be left out."
            if field_id:
                self._place(column, self._headings(field_id, column))
        others = {each: self._headings(each.header, each) for each in self.columns if each not in asked}
        # Assumed: a plain Amount is in the base currency. A record's amounts are in its own.
        for column in sorted(
            others, key=lambda each: (not _FOREIGN.search(each.header), self._precedence(others[each]))
        ):
            self._place(column, others[column])
        self._drop_unapplied()
        self.asked = [column for column, field_id in asked.items() if field_id]
        marks = self._marks()
        #: The columns that say what a row is, and those that fill the body, by field id.
        self.marks = {each.body.id: each for each in self.columns if each.body in marks and each.body}
        self.body = {each.body.id: each for each in self.columns if each.body and each.body not in marks}

    def cell(self, cells: Sequence[str], field_id: str) -> str:
        column = self.marks.get(field_id) or self.body.get(field_id)
        return cells[column.index] if column and (column.body or column.lines) else ""

    def knows(self, header: str) -> bool:
        return self._precedence(vocabulary.headings(header, self.type)) < (9,)

    @functools.cached_property
    def naming(self) -> tuple[str, ...]:
        """The fields in the file that tell one record from another, where it has no ID."""
        for ids in (vocabulary.name_fields(self.type), ("companyname", "firstname", "lastname")):
            if found := tuple(each for each in ids if each in self.body):
                return found
        return ()

    def name_in(self, values: Values) -> str:
        parts = {each: values[each] for each in self.naming if values.get(each)}
        return str(parts.get("companyname") or " ".join(map(str, parts.values())))

    def named_in(self, message: str) -> Column | None:
        """The column of the field that a save's error names."""
        labels = message.partition("value(s) for: ")[2].split(", ")
        for column in self.columns:
            if any(
                each.label in labels or f"Invalid {each.id} " in message for each in column.fields.values()
            ):
                return column
        return None

    def _column(self, name: str) -> Column:
        if name.isdecimal() and 0 < int(name[:9]) <= len(self.columns):
            return self.columns[int(name) - 1]
        for column in self.columns:
            if column.header.casefold() == name.casefold():
                return column
        raise InputError.unknown("column", name, (each.header for each in self.columns if each.header))

    def _drop_unapplied(self) -> None:
        """A payment has lines only in a file that says what it is applied to."""
        for sublist in self.type.sublists:
            if sublist.offer and (sublist.id, "doc") not in self._taken:
                for column in self.columns:
                    column.lines.pop(sublist.id, None)

    def _marks(self) -> tuple[Field, ...]:
        of_rows = (vocabulary.MAIN_LINE, vocabulary.ITEM_TYPE, *vocabulary.EXTRA_ROWS)
        shares_table = bool(self.type.model.record_group)
        return (INTERNAL_ID, *[TYPE] * shares_table, *(of_rows * (self.type.kind is Kind.TRANSACTION)))

    def _headings(self, text: str, column: Column) -> list[Heading]:
        if text == "id" and all(vocabulary.words(each.header) != INTERNAL_ID.id for each in self.columns):
            return [Heading(INTERNAL_ID.id)]  # as SuiteQL writes it, and not the label ID
        field_id = re.sub("[ -]", "_", text.lower())
        # A standard field's label heads names, which are no use to a field that has no list.
        if (field_id == text or field_id.startswith(CUSTOM_PREFIXES)) and inference.takers(
            [self.type], field_id
        ):
            self._infer(field_id)
        found = vocabulary.headings(text, self.type)
        # Reported: headers repeat. Where a field is on the body and on the lines, the second is the line's.
        earlier = [each.header for each in self.columns[: column.index]]
        if text in earlier and any(self._candidates(replace(each, scope=BODY)) for each in found):
            column.ignored = (
                f"It repeats the header of column {earlier.index(text) + 1}, and may be a join's."
            )
            return [replace(each, scope=each.scope or LINE) for each in found]
        return found

    def _infer(self, field_id: str) -> None:
        added = [Field(field_id, field_id, FieldType.UNTYPED, guessed=True)]
        if field_id.startswith("custcol"):
            self.type = replace(
                self.type,
                sublists=tuple(each if each.inner else each.extended(added) for each in self.type.sublists),
            )
        else:
            self.type = self.type.extended(added)
        self.inferred.append(field_id)

    def _candidates(self, heading: Heading) -> list[tuple[int, FieldSet, Field]]:
        found: list[tuple[int, FieldSet, Field]] = []
        if heading.scope in ("", BODY):
            # What a bill's clerk typed as its amount is its total, to an export.
            fields = (*(each for each in self.type.fields if each.id != "usertotal"), *self._marks())
            found += [(rank, self.type, each) for rank, each in vocabulary.meant(heading, fields)]
        for sublist in self.type.sublists:
            # Other lines, such as packages, have labels that would catch the wrong columns.
            is_plain = sublist in self.type.row_sublists or bool(sublist.offer and not self.type.row_sublists)
            if heading.scope == sublist.id or (heading.scope in ("", LINE) and is_plain):
                found += [(rank, sublist, each) for rank, each in vocabulary.meant(heading, _on(sublist))]
        return found

    def _precedence(self, headings: list[Heading]) -> tuple[int, ...]:
        """Columns that say the most about themselves choose first."""
        for heading in headings:
            if found := self._candidates(heading):
                return (not heading.by.endswith("id"), not heading.scope, min(each[0] for each in found))
        return (8,) if any(addresses.part(self.type, each.words) for each in headings) else (9,)

    def _place(self, column: Column, headings: list[Heading]) -> None:
        for heading in headings:
            for _, owner, each in self._candidates(heading):
                self._offer(column, owner, each)
            if column.fields:
                column.by, column.is_main = heading.by, heading.scope == BODY
                return
        parts = (addresses.part(self.type, each.words) for each in headings if each.scope != LINE)
        part = next(filter(None, parts), None)
        if part and self._taken.setdefault((part[0], part[1].id), column) is column:
            column.address = part
        elif not column.header:
            column.ignored = "It has no header."
        elif "(custom" in column.header.lower() and column.ignored.startswith("No field"):
            column.ignored = "No custom field has this label. Load its XML, or give its id with --column."

    def _offer(self, column: Column, owner: FieldSet, offered: Field) -> None:
        on_line = isinstance(owner, Sublist)
        if owner.id in column.lines if on_line else column.body:
            return
        namesake = column.body and column.body.id != offered.id and column.body.label == offered.label
        if namesake and offered.type == FieldType.DATE:
            return  # such as an expense's own Date, which a search labels otherwise
        wanted = offered.id in _KEPT or offered.column == "created" or (offered.id in CHECKED and not on_line)
        if offered.computed and not wanted:
            column.ignored = f"The save works out {offered.id}."
        elif (
            holder := self._taken.setdefault((owner.id if on_line else "", offered.id), column)
        ) is not column:
            column.ignored = (
                f"Column {holder.index + 1}, {quoted(holder.header)}, already gives {offered.id}."
            )
        elif on_line:
            column.lines[owner.id] = offered
        else:
            column.body = offered


def _on(sublist: Sublist) -> tuple[Field, ...]:
    lacking = tuple(each for each in _AMOUNTS if each.id not in sublist.by_id)
    return sublist.fields + lacking * (len(lacking) < len(_AMOUNTS))
