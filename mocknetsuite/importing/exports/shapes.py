"""Which of a record's rows is its main line, which are its lines, and which cell gives each body field."""

from collections.abc import Callable
from dataclasses import dataclass

from mocknetsuite.importing.exports import spellings
from mocknetsuite.importing.exports.layouts import Column, Layout
from mocknetsuite.importing.exports.options import Problem, quoted
from mocknetsuite.importing.exports.report import Report
from mocknetsuite.importing.exports.sheets import Row
from mocknetsuite.importing.exports.survey import is_main_mark
from mocknetsuite.importing.exports.vocabulary import EXTRA_ROWS, ITEM_TYPE, MAIN_LINE, words
from mocknetsuite.records.types import Kind

# Reported: an export has rows for tax, shipping and the cost of goods. Records here have no such lines.
_EXTRA_ITEMS = {"taxitem", "salestaxitem", "taxgroup", "salestaxgroup", "shipitem", "shippingcostitem"}
_EXTRA_ITEMS |= {"subtotal", "endgroup", "endofgroup", "endofitemgroup"}
_UNTAXED = "nottaxable"


@dataclass(frozen=True)
class Shape:
    layout: Layout
    rows: list[Row]
    main: Row | None
    lines: list[Row]

    def body_cell(self, column: Column) -> tuple[int, str] | None:
        """The row and text that the column gives the body, if it gives it any."""
        if self.main:
            return self.main[0], self.main[1][column.index]
        given = [(number, cells[column.index]) for number, cells in self.rows]
        first = next((each for each in given if each[1]), given[0])
        other = next((each for each in given if each[1] not in ("", first[1])), None)
        if column.body and self.lines and column.lines:
            on_lines = next(iter(column.lines.values()))
            if on_lines.id != column.body.id:
                return first if on_lines.mandatory and column.body.source else None
            # With no main line, what all the lines agree on is taken for the record's too.
            return None if other or on_lines.mandatory or not first[1] else first
        if column.body and self.lines and column.body.id == "account" and not column.is_main:
            return None  # on a line's row, it is the account to which that line posts
        if other:
            raise Problem(
                f"{quoted(other[1])} differs from {quoted(first[1])} in row {first[0]}, which is the same "
                "record. Give each record its own Internal ID, or leave this column out with --column.",
                other[0],
                column.header,
            )
        return first


def shape_of(
    layout: Layout, rows: list[Row], is_control_account: Callable[[str], bool], report: Report
) -> Shape:
    if layout.type.kind is not Kind.TRANSACTION:
        return Shape(layout, rows, None, [row for row in rows if _has_line_values(layout, row)])
    main = _main_row(layout, rows, is_control_account) if layout.type.has_main_line else None
    lines = []
    for row in rows:
        if row is not main and _is_extra(layout, row[1]):
            report.note("a row for tax, shipping, a subtotal or the cost of goods was left out.", row[0])
        elif row is not main and any(row[1][each.index] for each in layout.columns if each.lines):
            lines.append(row)
    return Shape(layout, rows, main, lines)


def _main_row(layout: Layout, rows: list[Row], is_control_account: Callable[[str], bool]) -> Row | None:
    if mark := layout.marks.get(MAIN_LINE.id):
        marked = [row for row in rows if is_main_mark(row[1][mark.index])]
        # A join, or a multiple select, repeats the main row.
        if other := next((row for row in marked if _differs(layout, row, marked[0])), None):
            raise Problem(f"row {marked[0][0]} is already this record's main line.", other[0], mark.header)
        rows[:] = [row for row in rows if row not in marked[1:] or row is marked[0]]
        return marked[0] if marked else None
    bare = [row for row in rows if not _has_line_values(layout, row)]
    if len(bare) != 1 and layout.type.row_sublists:
        # Where lines are told apart by account, the main line has the payable or the receivable one.
        bare = [row for row in rows if (text := layout.cell(row[1], "account")) and is_control_account(text)]
    return bare[0] if len(bare) == 1 else None


def _differs(layout: Layout, one: Row, other: Row) -> bool:
    return any(one[1][each.index] != other[1][each.index] for each in layout.columns if each.fields)


def _has_line_values(layout: Layout, row: Row) -> bool:
    return any(
        row[1][column.index] not in ("", "0")
        for column in layout.columns
        for field in column.lines.values()
        if (field.mandatory and field.source)
        or field.id == "item"
        or layout.type.kind is not Kind.TRANSACTION
    )


def _is_extra(layout: Layout, cells: list[str]) -> bool:
    flags = (layout.cell(cells, each.id) for each in EXTRA_ROWS)
    items = (cells[each.index] for each in layout.columns if "item.item" in each.fields)
    return (
        any(spellings.is_yes_or_no(text) and spellings.checkbox(text) for text in flags)
        or words(layout.cell(cells, ITEM_TYPE.id)) in _EXTRA_ITEMS
        or any(words(text) == _UNTAXED for text in items)
    )
