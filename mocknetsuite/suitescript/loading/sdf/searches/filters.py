"""A definition's filters."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone

from mocknetsuite.account.formats import format_date, format_datetime
from mocknetsuite.errors import InputError
from mocknetsuite.n import catalogue
from mocknetsuite.query.search import definition
from mocknetsuite.query.search.definition import TO_THE_SECOND, Filter
from mocknetsuite.scripting.searches.saved import UNREAD
from mocknetsuite.suitescript.loading.sdf import values
from mocknetsuite.suitescript.loading.sdf.nodes import Node
from mocknetsuite.suitescript.loading.sdf.searches.names import Names
from mocknetsuite.suitescript.loading.sdf.searches.packing import Entry, Unread

#: An operator, and its values.
Test = tuple[str, list[str]]

_COMPARISONS = {
    "EQUAL": "equalto",
    "GT": "greaterthan",
    "GTE": "greaterthanorequalto",
    "LT": "lessthan",
    "LTE": "lessthanorequalto",
}
_COMPARISONS |= {f"NOT{code}": f"not{operator}" for code, operator in _COMPARISONS.items()}
_RANGES = ("between", "notbetween", "within", "notwithin")
_WITHOUT_VALUES = ("isempty", "isnotempty")
# Assumed: in an SDF search, TM is this month, LW last week, and so on. The dates beside such a name are only
# what it came to when the search was saved.
_PERIODS = {
    **{day.upper(): day for day in ("yesterday", "today", "tomorrow")},
    **{
        f"{which[0]}{unit[0]}".upper(): f"{which}{unit}"
        for which in ("last", "this", "next")
        for unit in ("week", "month", "year")
    },
}


def read(node: Node, names: Names, *, summary: bool = False) -> Filter:
    entry = Entry(next(iter(node.all("descriptor")), node))
    given = sorted(map(Entry, node.all("values/values/record")), key=lambda each: each.number("KEY_ID"))
    place = {
        "isor": entry.flag("FLAG_OR"),
        "isnot": entry.flag("FLAG_NOT"),
        "leftparens": entry.number("FIELD_NUM_LEFT_PARENS"),
        "rightparens": entry.number("FIELD_NUM_RIGHT_PARENS"),
    }
    try:
        _check(entry, summary=summary)
        operator, wanted = _test(entry, given, names)
        options: dict[str, Any] = {
            **names.field(entry, "FIELD_FILTER_NAME", as_column=False),
            "formula": entry["FIELD_FORMULA"],
            "summary": entry["FIELD_SUMMARY_TYPE"],
        }
    except Unread as part:
        # Its operator and values are kept, for whoever writes it anew.
        options, operator = {"name": f"{UNREAD}{part}"}, entry["FIELD_MODIFIER"] or entry["FIELD_ATTRIBUTE"]
        wanted = [each["FIELD_VALUE"] for each in given]
    return definition.filter_of({**options, "operator": operator or "is", "values": wanted, **place})


def _check(entry: Entry, *, summary: bool) -> None:
    alias = entry["FIELD_FILTER_NAME"]
    if summary and not entry["FIELD_SUMMARY_TYPE"]:
        raise Unread(f"the summary filter on {alias}")
    # It may negate the filter, or all that the parenthesis holds.
    if entry.flag("FLAG_NOT") and entry.number("FIELD_NUM_LEFT_PARENS"):
        raise Unread(f"the NOT at the parenthesis before {alias}")
    if entry["FIELD_OR_CLAUSE_STATUS"] not in ("", "N"):
        raise Unread(f"the OR clause at {alias}")


def _test(entry: Entry, given: list[Entry], names: Names) -> Test:
    kind, attribute, alias = entry["FIELD_TYPE"], entry["FIELD_ATTRIBUTE"], entry["FIELD_FILTER_NAME"]
    if kind == "CHECKBOX" and attribute in ("T", "F"):
        return "is", [attribute]
    code = entry["FIELD_MODIFIER"] or attribute
    operator = _COMPARISONS.get(code, code.lower())
    operator = f"is{operator}" if f"is{operator}" in _WITHOUT_VALUES else operator
    if operator not in catalogue.modules()["N/search"].enums["Operator"].values():
        raise Unread(f"the operator {code} on {alias}")
    texts = [each["FIELD_VALUE"] for each in given]
    if operator in _WITHOUT_VALUES:
        return operator, []
    if kind.startswith("DATE"):
        return operator, _dates(entry, operator, texts)
    if kind.endswith("SELECT"):
        return operator, [_choice(each, names) for each in given]
    # There is room for two values whatever the operator, and the second may be left over from another.
    wanted = texts[: 2 if operator in _RANGES else 1]
    if not all(wanted) or entry["FIELD_MODIFIER"]:
        raise Unread(f"the values of {alias}")
    return operator, wanted


def _choice(entry: Entry, names: Names) -> str:
    """A custom list's value, and anything else that is custom, goes by its script ID."""
    value, source = entry["FIELD_VALUE"], names.described(entry.dependency("FIELD_VALUE"), "field")
    in_custom_type = source.startswith(("CUSTOMLIST", "CUSTOMRECORD")) and value.isidentifier()
    if not (in_custom_type or value.startswith("CUST")):
        return value
    try:
        return values.resolved(f"[scriptid={source}.{value}]" if in_custom_type else f"[scriptid={value}]")
    except InputError:
        raise Unread(f"the value {value} of {source}, which the account does not have") from None


def _dates(entry: Entry, operator: str, texts: list[str]) -> list[str]:
    period, alias = entry["FIELD_ATTRIBUTE"], entry["FIELD_FILTER_NAME"]
    if period in _PERIODS:
        return [_PERIODS[period]]
    if period != "CUSTOM":
        raise Unread(f"the period {period} of {alias}")
    try:
        moments = [_moment(text) for text in texts if text]
    except (ValueError, OverflowError):
        raise Unread(f"the dates of {alias}") from None
    if operator in _RANGES:
        if len(moments) != 2:
            raise Unread(f"the open range of {alias}")
    elif not moments or not timedelta() <= moments[-1] - moments[0] < timedelta(days=1):
        # One is left over from another operator, and nothing shows which.
        raise Unread(f"the choice between two dates of {alias}")
    elif not operator.endswith(("after", "before")):
        return [_day(moments[0], alias)]
    else:
        # Assumed: of a day's start and end in an SDF search, `after` and `onorbefore` take the end.
        moments = moments[-1:] if operator.removeprefix("not") in ("after", "onorbefore") else moments[:1]
    if entry["FIELD_TYPE"] == "DATE":
        return [_day(moment, alias) for moment in moments]
    exact = entry.flag("FLAG_DATE_TIME_SECOND")
    return [each.strftime(TO_THE_SECOND) if exact else format_datetime(each) for each in moments]


def _moment(text: str) -> datetime:
    return timezone.localtime(datetime.strptime(text.replace(" UTC", "Z"), "%Y-%m-%d %H:%M:%S.%f%z"))


def _day(moment: datetime, alias: str) -> str:
    """A day is written as its first or last minute, in a zone that is not stated."""
    # From Greenwich westwards to Hawaii, midnight has the same date in UTC.
    midnight = moment.astimezone(UTC) + timedelta(minutes=moment.minute == 59)
    if midnight.hour > 10 or midnight.minute:
        raise Unread(f"the time zone of the date of {alias}")
    return format_date(midnight.date() - timedelta(days=moment.minute == 59))
