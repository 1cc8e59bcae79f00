"""SuiteQL's functions of dates."""

from collections.abc import Callable

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import date_formats, tree
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.suiteql import conversions
from mocknetsuite.query.suiteql.operands import DATE, INTEGER, NUMBER, TEXT, date, literal, whole
from mocknetsuite.query.tree import Node, Slot, Term
from mocknetsuite.query.values import ValueType

# Assumed: SYSDATE, CURRENT_DATE and CURRENT_TIMESTAMP are all the present moment, in the account's zone.
NOW = Slot(ValueType.MOMENT, index=-1).term

_TRUNCATIONS = {
    "MI": "minute",
    **dict.fromkeys(["HH", "HH12", "HH24"], "hour"),
    **dict.fromkeys(["DD", "DDD", "J"], "day"),
    **dict.fromkeys(["D", "DY", "DAY"], "week"),
    **dict.fromkeys(["MM", "MON", "MONTH"], "month"),
    **dict.fromkeys(["YYYY", "YEAR", "YY", "Y"], "year"),
    "Q": "quarter",
}
_ELEMENTS = {"YEAR": "YYYY", "MONTH": "MM", "DAY": "DD", "HOUR": "HH24", "MINUTE": "MI", "SECOND": "SS"}
_WEEKDAYS = ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN")


def start_of(unit: str, term: Term) -> Term:
    return _on_date("start_of", term, tree.text(unit))


def plus_days(term: Term, days: float) -> Term:
    return _on_date("add_days", term, Slot(NUMBER, days).term.node)


def plus_months(term: Term, months: Term) -> Term:
    return _on_date("add_months", term, whole(months))


def truncated(term: Term, unit: Term | None = None) -> Term:
    name = literal(unit, "a date format").upper() if unit else "DD"
    if name == "IW":
        return plus_days(start_of("week", plus_days(term, -1)), 1)
    if name not in _TRUNCATIONS:
        raise NotSimulated(f"TRUNC of a date to {name!r} in SuiteQL")
    return start_of(_TRUNCATIONS[name], term)


def rounded(term: Term, unit: Term | None = None) -> Term:
    if unit:
        raise NotSimulated("ROUND of a date to a unit in SuiteQL")
    return truncated(plus_days(term, 0.5))


def extract(part: str, term: Term) -> Term:
    if part not in _ELEMENTS:
        raise NotSimulated(f"EXTRACT of {part} in SuiteQL")
    return Term(tree.op("stored_integer", conversions.date_text(term, _ELEMENTS[part]).node), INTEGER)


def to_date(term: Term, date_format: Term | None = None) -> Term:
    if term.type.temporal:
        # Assumed: TO_DATE of a date gives its day, since it passes through text that has no time.
        return truncated(term)
    spelled = literal(date_format, "a date format") if date_format else date_formats.DEFAULT
    return conversions.text_date(conversions.converted(term, TEXT), spelled)


def _next_day(term: Term, weekday: Term) -> Term:
    if (name := literal(weekday, "a day of the week")[:3].upper()) not in _WEEKDAYS:
        raise invalid(f"{name!r} is no day of the week")
    return _on_date("next_day", term, tree.integer(_WEEKDAYS.index(name)))


def _on_date(operation: str, term: Term, *others: Node) -> Term:
    return Term(tree.op(operation, date(term), *others), DATE)


FUNCTIONS: dict[str, Callable[..., Term]] = {
    "TO_DATE": to_date,
    "TO_TIMESTAMP": to_date,
    "ADD_MONTHS": plus_months,
    "LAST_DAY": lambda term: _on_date("last_day", term),
    "NEXT_DAY": _next_day,
    "MONTHS_BETWEEN": lambda end, start: Term(tree.op("months_between", date(end), date(start)), NUMBER),
}
