"""A definition's columns, and its order."""

from collections.abc import Sequence
from dataclasses import replace

from mocknetsuite.query.search import definition
from mocknetsuite.query.search.definition import Column, Sort
from mocknetsuite.scripting.searches.saved import UNREAD
from mocknetsuite.suitescript.loading.sdf.searches.names import Names
from mocknetsuite.suitescript.loading.sdf.searches.packing import Entry, Unread

# Assumed: Order Type, by which a new transaction search is sorted, is empty and so sorts nothing.
_NO_ORDER = "Transaction_ORDERTYPE"
_FUNCTIONS = {
    name.upper(): name
    for name in (
        *("absoluteValue", "percentOfTotal", "rank", "round", "roundToHundredths", "roundToTenths"),
        *("day", "weekOfYear", "calendarWeek", "month", "quarter", "year"),
        *("ageInHours", "ageInDays", "ageInWeeks", "ageInMonths", "ageInYears"),
    )
}


def read(entries: Sequence[Entry], sorts: Sequence[Entry], names: Names) -> tuple[list[Column], list[Column]]:
    """The columns, and the order if they cannot carry it themselves."""
    entries = sorted(entries, key=lambda each: each.number("FIELD_INDEX"))
    # Assumed: in a saved search with summaries, the columns and sorts without one only serve to drill down.
    summarised = [each for each in entries if each["FIELD_SUMMARY_TYPE"]]
    columns = [_column(each, names) for each in summarised or entries]
    aliases = [each["FIELD_ALIAS"] for each in summarised or entries]
    order = {
        alias: entry
        for alias, entry in _first_of_each(sorts).items()
        if alias in aliases or not (summarised or alias == _NO_ORDER)
    }
    # Assumed: a sort by a field that several columns show, such as a formula, goes by the first of them.
    places = [aliases.index(alias) for alias in order if alias in aliases]
    if len(places) == len(order) and places == sorted(places):
        for place, entry in zip(places, order.values(), strict=True):
            columns[place] = _sorted(columns[place], entry)
        return columns, []
    return columns, [
        _sorted(
            columns[aliases.index(alias)] if alias in aliases else _column(entry, names, "KEY_FIELD"), entry
        )
        for alias, entry in order.items()
    ]


def _first_of_each(sorts: Sequence[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    # The misspelling is NetSuite's.
    for entry in sorted(sorts, key=lambda each: each.number("FILELD_ORDER")):
        found.setdefault(entry["KEY_FIELD"], entry)
    return found


def _sorted(column: Column, entry: Entry) -> Column:
    return replace(column, sort=Sort.DESC if entry.flag("FLAG_DESCENDING") else Sort.ASC)


def _column(entry: Entry, names: Names, key: str = "FIELD_ALIAS") -> Column:
    summary, function = entry["FIELD_SUMMARY_TYPE"], entry["FIELD_FUNCTION"]
    label = (summary and entry["FIELD_SUMMARY_LABEL"]) or entry["FIELD_LABEL"]
    try:
        if function and function not in _FUNCTIONS:
            raise Unread(f"the function {function} of {entry[key]}")
        if entry["FIELD_ORDERED_BY_ALIAS"]:
            raise Unread(f"the When Ordered By of {entry[key]}")
        options = {
            **names.field(entry, key, as_column=True),
            "summary": summary,
            "formula": entry["FIELD_FORMULA"],
            "function": _FUNCTIONS.get(function, ""),
        }
    except Unread as part:
        options = {"name": f"{UNREAD}{part}"}
    return definition.column({**options, "label": label})
