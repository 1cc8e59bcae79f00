"""A saved search's results as NetSuite shows and exports them."""

from decimal import Decimal

from mocknetsuite import db
from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import values
from mocknetsuite.query.search.results import Cell
from mocknetsuite.query.search.running import Prepared
from mocknetsuite.scripting.searches import labels
from mocknetsuite.scripting.searches.saved import Parts

#: suitelab's own limit, since it holds them all in memory.
MOST_ROWS = 200_000

Row = list[str | Decimal]


def headings(parts: Parts) -> list[str]:
    return [labels.heading(parts.type, column) for column in parts.columns]


def rows(prepared: Prepared, size: int) -> list[Row]:
    return [[_shown(cell, hit.row) for cell in hit.layout.cells] for hit in prepared.fetch(0, size)]


def all_rows(prepared: Prepared) -> list[Row]:
    if len(found := rows(prepared, MOST_ROWS + 1)) > MOST_ROWS:
        raise NotSimulated(f"an export of more than {MOST_ROWS:,} results")
    return found


def _shown(cell: Cell, row: db.Row) -> str | Decimal:
    # Reported: an export has a select's text, Yes or No for a checkbox, and * for the main line.
    if isinstance(value := cell.value(row), bool):
        return (("", "*") if cell.column.name == "mainline" else ("No", "Yes"))[value]
    if text := cell.column.name != "internalid" and cell.text(row):
        return text
    return Decimal(value) if cell.value_type.numeric and values.is_numeral(value) else value
