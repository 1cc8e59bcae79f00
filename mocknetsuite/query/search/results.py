"""A search's results, and the three shapes in which scripts get their values."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from mocknetsuite import db
from mocknetsuite.account.formats import format_date, format_datetime, format_time
from mocknetsuite.query import values
from mocknetsuite.query.search.definition import Column, Summary
from mocknetsuite.query.values import ValueType
from mocknetsuite.records import references
from mocknetsuite.records.fields import Field, FieldType

# Documented: lookupFields cuts long text short.
# Assumed: it keeps 4,000 characters.
MAX_LOOKUP_LENGTH = 4_000
#: A field that was inferred as any other type may really be a select.
_NEVER_SELECTS = (FieldType.CHECKBOX, FieldType.DATE, FieldType.DATETIMETZ)


@dataclass(frozen=True)
class Cell:
    """Where a column is in a fetched row, and how it reads. A select's label comes just after it."""

    column: Column
    position: int
    value_type: ValueType
    field_type: FieldType | None
    labelled: bool
    field: Field | None

    @property
    def grouped(self) -> bool:
        return self.column.summary is Summary.GROUP

    def value(self, row: db.Row) -> str | bool:
        # Reported: getValue gives a boolean for a checkbox, and a string for anything else.
        return row[self.position] == "T" if self.field_type == FieldType.CHECKBOX else self._string(row)

    def text(self, row: db.Row) -> str | None:
        # Assumed: getText gives null for a field that is not a select.
        if self.field_type == FieldType.MULTISELECT:
            return ",".join(choice["text"] for choice in self._choices(row))
        if self.field and self.field.guessed and self.field_type not in _NEVER_SELECTS:
            return self._string(row)
        return row[self.position + 1] or ("- None -" if self.grouped else "") if self.labelled else None

    def serialised(self, row: db.Row) -> Any:
        # Reported: in Map/Reduce input a checkbox is T or F, a select {value, text}, and an empty one "".
        if self.field_type == FieldType.CHECKBOX:
            return row[self.position] or "F"
        value = self._string(row)
        if value and self.field_type == FieldType.MULTISELECT:
            return self._choices(row)
        return (
            {"value": value, "text": self.text(row)} if self.labelled and (value or self.grouped) else value
        )

    def looked_up(self, row: db.Row) -> str | bool | list[dict[str, Any]]:
        value = self.listed(row)
        return value[:MAX_LOOKUP_LENGTH] if isinstance(value, str) else value

    def listed(self, row: db.Row) -> str | bool | list[dict[str, Any]]:
        # Documented: lookupFields gives a select as an array of {value, text}.
        # Assumed: the array is empty for an empty select, and its values are strings.
        if self.field_type == FieldType.MULTISELECT:
            return self._choices(row)
        value = self.value(row)
        if self.labelled:
            # Assumed: the group of an empty select is still a choice, which reads "- None -".
            return [{"value": value, "text": self.text(row)}] if value or self.grouped else []
        return value

    def _choices(self, row: db.Row) -> list[dict[str, Any]]:
        assert self.field
        ids = self.field.decode(row[self.position]) or ()
        return [{"value": str(each), "text": references.text(self.field, each)} for each in ids]

    def _string(self, row: db.Row) -> str:
        value = values.from_database(row[self.position], self.value_type)
        if value is None:
            # Reported: a group of empty text reads "- None -".
            return (
                "- None -" if self.grouped and self.value_type is ValueType.TEXT and not self.labelled else ""
            )
        if self.field_type == FieldType.MULTISELECT:
            return str(value).replace(" ", "")
        if self.field and self.field_type == FieldType.PERCENT:
            return references.text(self.field, self.field.decode(value * 100))
        if self.field and self.field_type == FieldType.TIMEOFDAY:
            return references.text(self.field, self.field.decode(value))
        if self.field_type == FieldType.CURRENCY:
            # Assumed: money reads with two decimal places and no zero before the point, so nothing is .00.
            amount = Decimal(value)
            return values.without_leading_zero(f"{amount:f}" if round(value, 2) != value else f"{amount:.2f}")
        if self.value_type is ValueType.NUMBER:
            return values.number_text(value)
        if self.value_type is ValueType.MOMENT:
            return format_datetime(value)
        if self.value_type is ValueType.DATE:
            timed = self.field_type == FieldType.DATETIMETZ
            return f"{format_date(value)} {format_time(value)}" if timed else format_date(value)
        return str(value)


class Layout:
    """A search's cells, in the order of its columns and by the keys that scripts know them by."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = cells
        # Reported: a joined column's key is customer.email in a result's JSON, and email.customer in map.
        self.by_key = _keyed(cells, lambda column: f"{column.join}.{column.name}")
        self.by_map_key = _keyed(cells, lambda column: f"{column.name}.{column.join}")

    def find(self, wanted: Column) -> Cell | None:
        # Reported: getValue must repeat a column's summary and join.
        # Assumed: without a formula or a function to tell namesakes apart, it gives the first.
        alike = [cell for cell in self.cells if _answers(cell.column, wanted)]
        exact = [cell for cell in alike if cell.column.function == wanted.function]
        key = f"{wanted.summary}({wanted.name})" if wanted.summary else wanted.name
        by_key = None if wanted.join or wanted.formula or wanted.function else self.by_key.get(key)
        return next(iter(exact or alike), by_key)


class Hit(NamedTuple):
    id: str
    record_type: str | None
    row: db.Row
    layout: Layout

    def serialised(self) -> dict[str, Any]:
        found = {key: cell.serialised(self.row) for key, cell in self.layout.by_map_key.items()}
        return {"recordType": self.record_type, "id": self.id, "values": found}


def _keyed(cells: Sequence[Cell], joined: Callable[[Column], str]) -> Mapping[str, Cell]:
    # Reported: a summary's key reads GROUP(tranid), and a repeated key is numbered: SUM(formulanumeric)_1.
    found, seen = {}, Counter[str]()
    for cell in cells:
        name = joined(cell.column) if cell.column.join else cell.column.name
        key = first = f"{cell.column.summary}({name})" if cell.column.summary else name
        while key in found:
            seen[first] += 1
            key = f"{first}_{seen[first]}"
        found[key] = cell
    return found


def _answers(column: Column, wanted: Column) -> bool:
    return (
        (column.name, column.summary) == (wanted.name, wanted.summary)
        and (column.join or "").lower() == (wanted.join or "").lower()
        and wanted.formula in (None, column.formula)
        and wanted.function in (None, column.function)
    )
