"""A serverWidget page as its template wants it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, DecimalException
from typing import Any

from mocknetsuite.admin.hosting import submitting
from mocknetsuite.admin.hosting.submitting import Line, is_editable, is_visible
from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.scripting.ui import lists
from mocknetsuite.scripting.ui.fields import BETWEEN_VALUES, Field, FieldType, find
from mocknetsuite.scripting.ui.forms import FieldGroup, Form, Page, Tab
from mocknetsuite.scripting.ui.sublists import Sublist

# Drawing comes after the script, whose limits no longer apply.
MOST_CELLS = 200_000

_DECIMAL = {"inputmode": "decimal", "pattern": r"-?[\d,]*\.?\d*%?"}
_INPUTS = {
    FieldType.CURRENCY: _DECIMAL,
    FieldType.DATE: {"placeholder": "M/D/YYYY"},
    FieldType.DATETIME: {"placeholder": "M/D/YYYY h:mm am"},
    FieldType.DATETIMETZ: {"placeholder": "M/D/YYYY h:mm am"},
    FieldType.EMAIL: {"type": "email"},
    FieldType.FILE: {"type": "file"},
    FieldType.FLOAT: _DECIMAL,
    FieldType.INTEGER: {"inputmode": "numeric", "pattern": r"-?[\d,]*"},
    FieldType.MULTISELECT: {"placeholder": "Internal ID"},
    FieldType.PASSWORD: {"type": "password"},
    FieldType.PERCENT: _DECIMAL,
    FieldType.PHONE: {"type": "tel"},
    FieldType.SELECT: {"placeholder": "Internal ID"},
    FieldType.TIMEOFDAY: {"placeholder": "h:mm am"},
}


@dataclass(frozen=True)
class Column:
    """A field, with what is the same on every line."""

    field: Field
    editable: bool
    #: None for a select whose records cannot be listed: an internal ID is typed instead.
    options: dict[str, str] | None
    attributes: dict[str, str]

    def cell(self, name: str, value: str) -> dict[str, Any]:
        chosen = value.split(BETWEEN_VALUES)
        # A value that is not on offer, such as an inactive record, must not be lost.
        listed = self.options or {}
        others = [(each, each) for each in chosen if each and each not in listed]
        options = None if self.options is None else [*listed.items(), *others]
        text = ", ".join(listed.get(each, each) for each in chosen)
        return {
            **vars(self),
            "name": name,
            "value": value,
            "chosen": chosen,
            "options": options,
            "text": text,
        }


def context(page: Page) -> dict[str, Any]:
    if isinstance(page, lists.List):
        _check_size(len(page.rows) * len(page.columns))
        rows = [
            [(each, lists.cell(row, each.id), each.link_in(row)) for each in page.columns]
            for row in page.rows
        ]
        return {"page": page, "rows": rows}
    assert isinstance(page, Form)
    _check_size(sum(len(each.lines) * len(each.fields) for each in page.sublists))
    values = submitting.body_values(page)
    return {
        "page": page,
        "shown": submitting.shown(page),
        "hidden": [(field.id, values[field.id]) for field in page.fields if not is_visible(field)],
        "sections": [_section(page, tab, values) for tab in (None, *_in_order(page.tabs))],
    }


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise NotSimulated(f"a page of more than {MOST_CELLS:,} cells")


def _in_order(tabs: list[Tab]) -> Iterator[Tab]:
    """Each tab, and then its subtabs."""
    tops = [tab for tab in tabs if not ((above := find(tabs, tab.tab)) and not above.tab)]
    for top in tops:
        yield from (top, *(tab for tab in tabs if tab not in tops and tab.tab == top.id))


def _section(form: Form, tab: Tab | None, values: Line) -> dict[str, Any]:
    def cells(group: FieldGroup | None) -> list[dict[str, Any]]:
        return [
            _column(field).cell(field.id, values[field.id])
            for field in filter(is_visible, form.fields)
            if find(form.groups, field.container) is group and (group or is_here(field.container))
        ]

    def is_here(tab_id: str) -> bool:
        return find(form.tabs, tab_id) is tab

    groups = [*(group for group in form.groups if is_here(group.tab)), None]
    return {
        "tab": tab,
        "groups": [(group, found) for group in groups if (found := cells(group))],
        "tables": [_table(each) for each in form.sublists if is_visible(each) and is_here(each.tab)],
    }


def _table(sublist: Sublist) -> dict[str, Any]:
    columns, new = (
        [_column(each, sublist) for each in sublist.fields if is_visible(each)],
        submitting.new_line(sublist),
    )

    def row(index: object, line: Line) -> dict[str, Any]:
        values = new | line
        cells = [
            each.cell(f"{sublist.id}:{index}:{each.field.id}", values[each.field.id]) for each in columns
        ]
        return {"index": index, "cells": cells}

    return {
        "sublist": sublist,
        "columns": columns,
        "rows": [row(index, line) for index, line in enumerate(sublist.lines)],
        "new_row": row("__prefix__", {}) if submitting.is_editor(sublist) else None,
        "total": _total(sublist),
    }


def _total(sublist: Sublist) -> str:
    with suppress(DecimalException):
        if field_id := sublist.totalling_field_id:
            return f"{sum(Decimal(line.get(field_id, '').replace(',', '') or 0) for line in sublist.lines):,}"
    return ""


def _column(field: Field, sublist: Sublist | None = None) -> Column:
    options = None
    if field.type in (FieldType.SELECT, FieldType.MULTISELECT):
        # A source that is not simulated is no reason to lose the whole page.
        with suppress(SuiteScriptError):
            options = field.all_options()
    if options is not None and field.type == FieldType.SELECT and (field.source or not options):
        options = {"": ""} | options
    return Column(field, is_editable(field, sublist), options, _INPUTS.get(field.type, {}))
