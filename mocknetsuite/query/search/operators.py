"""Filter operators, each reduced to a few plain tests of a column."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument
from mocknetsuite.query import cabinet, values
from mocknetsuite.query.search import dates, guesses, tables
from mocknetsuite.query.search.definition import Expression, Filter, Junction
from mocknetsuite.query.tables import Column, Table, value_type
from mocknetsuite.records import rows, schema
from mocknetsuite.records.fields import SEPARATOR, FieldType

logger = logging.getLogger(__name__)

# Reported: @NONE@ stands for an empty select.
NONE = "@NONE@"


@dataclass(frozen=True)
class Test:
    """A comparison of a column with some of the statement's arguments. It is the same whatever those are."""

    name: str
    comparison: str
    arguments: range
    #: What to read the column as, if that may not be its own type.
    read_as: values.ValueType | None = None


Condition = Test | Junction[Test]
#: A comparison, and the values for it.
Check = tuple[str, Sequence[Any]]

_EMPTY: Check = ("empty", ())
# Assumed: a negative operator is the exact opposite of its positive one, so it keeps the empty rows.
_OPPOSITES = {
    "noneof": "anyof",
    "notallof": "allof",
    "isnot": "is",
    "isnotempty": "isempty",
    "doesnotstartwith": "startswith",
    "doesnotcontain": "contains",
}
_NUMBER_COMPARISONS = {
    "equalto": ("in",),
    "lessthan": ("<",),
    "lessthanorequalto": ("<=",),
    "greaterthan": (">",),
    "greaterthanorequalto": (">=",),
    "between": (">=", "<="),
}
_DATE_COMPARISONS = {
    "on": {">=": "start", "<": "end"},
    "within": {">=": "start", "<": "end"},
    "before": {"<": "start"},
    "after": {">=": "end"},
    "onorbefore": {"<": "end"},
    "onorafter": {">=": "start"},
}


def _with_opposites(*operators: str) -> set[str]:
    return {*operators, *(f"not{operator}" for operator in operators), "isempty", "isnotempty"}


# Documented: each type of field takes only its own operators, and any other gets SSS_INVALID_SRCH_OPERATOR.
# Reported: a select also takes `is`.
_SELECT_OPERATORS = {"anyof", "noneof", "is", "isnot"}
_SET_OPERATORS = ("anyof", "noneof", "allof", "notallof")
_CHECKBOX_OPERATORS = {"is", "equalto"}
_NUMBER_OPERATORS = {*_with_opposites(*_NUMBER_COMPARISONS), "any"}
_DATE_OPERATORS = _with_opposites(*_DATE_COMPARISONS)
_TEXT_OPERATORS = {*_OPPOSITES, *_OPPOSITES.values(), "haskeywords", "any"} - {*_SET_OPERATORS}


class _WrongType(Exception):
    """A filter's value does not suit its field."""


def condition(table: Table, expression: Expression, arguments: list[Any]) -> Condition | None:
    """The shape of an expression, whose values are added to `arguments`. None if it filters nothing."""
    if isinstance(expression, Filter):
        try:
            return _filter(table, expression, arguments)
        except _WrongType:
            # Documented: a filter whose value is of the wrong type is logged and left out, and not refused.
            logger.warning("A search of %s ignores %s: a value is of the wrong type.", table.name, expression)
            return None
    operands = [found for operand in expression.operands if (found := condition(table, operand, arguments))]
    return Junction(expression.word, tuple(operands)) if operands else None


def _filter(table: Table, given: Filter, arguments: list[Any]) -> Condition:
    unknown = SuiteScriptError(
        "SSS_INVALID_SRCH_FILTER", f"An nlobjSearchFilter contains invalid search criteria: {given.name}."
    )
    kind = (column := tables.column(table, given.name, unknown)).field_type
    read_as = value_type(kind := _meant(column, given)) if column.guessed else None
    operators, read = _READERS.get(kind, _TEXT)
    if given.operator not in operators:
        raise SuiteScriptError(
            "SSS_INVALID_SRCH_OPERATOR",
            f"An nlobjSearchFilter contains an invalid operator, or is not in proper syntax: {given.name}.",
        )
    operator = _OPPOSITES.get(given.operator) or given.operator.removeprefix("not")
    if (table.name, given.name) == ("file", "folder"):
        given = replace(given, values=cabinet.with_subfolders(given.values))
    name, checks = given.name, _checks(given, operator, read)
    if name in ("externalid", "externalidstring") and operator in ("anyof", "is"):
        name, checks = tables.EXTERNAL_KEY, _external_keys(table, given.values)
    tests = []
    for comparison, compared in checks:
        tests.append(Test(name, comparison, range(len(arguments), len(arguments) + len(compared)), read_as))
        arguments.extend(compared)
    any_will_do = operator in ("anyof", "is", "equalto")
    found = Junction[Test]("or" if any_will_do else "and", tuple(tests))
    return found if operator == given.operator else Junction("not", (found,))


def _meant(column: Column, given: Filter) -> FieldType:
    assert column.field
    for kind in guesses.alternatives(column.field.type, given):
        if given.operator in _READERS.get(kind, _TEXT)[0]:
            return kind
    raise NotSimulated(
        f"the operator {given.operator!r} on {given.name}, which it took for {column.field.type.label}. "
        "Correct the field's type under Customization"
    )


def _checks(given: Filter, operator: str, read: "_Reader") -> list[Check]:
    if operator in ("any", "isempty"):
        return [_EMPTY] if operator == "isempty" else []
    if not given.values:
        raise missing_argument(f"The filter {given.name} {given.operator}", "values")
    return read(operator, given.values)


def _keywords(operator: str, given: Sequence[Any]) -> list[Check]:
    for value in given:
        if value != NONE and str(value).startswith("@") and str(value).endswith("@"):
            raise NotSimulated(f"the filter value {value}")
    ids = [str(value) for value in given if value != NONE]
    return [*([("in", ids)] if ids else []), *([_EMPTY] if NONE in given else [])]


def _selects(operator: str, given: Sequence[Any]) -> list[Check]:
    checks = _keywords(operator, given)
    _require_numbers([value for value in given if value != NONE])
    return checks


def _multiple_selects(operator: str, given: Sequence[Any]) -> list[Check]:
    checks = _selects(operator, given)
    held: list[Check] = [("holds", [f"{SEPARATOR}{each}{SEPARATOR}"]) for _, ids in checks for each in ids]
    return [*held, *([_EMPTY] if _EMPTY in checks else [])]


def _untyped(operator: str, given: Sequence[Any]) -> list[Check]:
    """It is empty on every record, as a select or a checkbox might be."""
    unticked = operator in _CHECKBOX_OPERATORS and (given[0] == "F" or given[0] is False)
    return [_EMPTY] if unticked or NONE in given else [("in", [None])]


def _time_of_day(operator: str, given: Sequence[Any]) -> list[Check]:
    raise NotSimulated("comparing a time of day in a search")


def _external_keys(table: Table, given: Sequence[Any]) -> list[Check]:
    """The store's unique index finds these at once, and whatever their case."""
    record_type = schema.types_in(table.name)[0]
    return [
        (comparison, [rows.external_key(record_type, value) for value in compared])
        for comparison, compared in _keywords("anyof", given)
    ]


def _checkbox(operator: str, given: Sequence[Any]) -> list[Check]:
    # Assumed: to a search, a checkbox that was never set is F.
    if (ticked := _exactly(given, 1)[0]) not in ("T", "F", True, False):
        raise _WrongType
    return [("in", ["T"])] if ticked in ("T", True) else [("in", ["F"]), _EMPTY]


def _numbers(operator: str, given: Sequence[Any]) -> list[Check]:
    comparisons = _NUMBER_COMPARISONS[operator]
    _require_numbers(_exactly(given, len(comparisons)))
    return [(comparison, [value]) for comparison, value in zip(comparisons, given, strict=True)]


def _moments(operator: str, given: Sequence[Any], *, in_days: bool = False) -> list[Check]:
    spans = [
        dates.span(value) for value in _exactly(given, min(len(given), 2) if operator == "within" else 1)
    ]
    covered = dates.Span(spans[0].start, spans[-1].end)
    edges = (covered.in_days() if in_days else covered)._asdict()
    return [(comparison, [edges[edge]]) for comparison, edge in _DATE_COMPARISONS[operator].items()]


def _text(operator: str, given: Sequence[Any]) -> list[Check]:
    # Assumed: text filters ignore case and know no wildcards, and haskeywords wants each word somewhere.
    text = str(_exactly(given, 1)[0]).lower()
    return (
        [("contains", [word]) for word in text.split()] if operator == "haskeywords" else [(operator, [text])]
    )


def _exactly(given: Sequence[Any], count: int) -> Sequence[Any]:
    if len(given) != count:
        raise NotSimulated(f"a filter with {len(given)} value(s) for an operator that takes {count}")
    return given


def _require_numbers(given: Sequence[Any]) -> None:
    if not all(map(values.is_numeral, given)):
        raise _WrongType


_Reader = Callable[[str, Sequence[Any]], list[Check]]
_TEXT: tuple[set[str], _Reader] = (_TEXT_OPERATORS, _text)
_READERS: dict[FieldType | None, tuple[set[str], _Reader]] = {
    FieldType.SELECT: (_SELECT_OPERATORS, _selects),
    FieldType.MULTISELECT: ({*_SELECT_OPERATORS, *_SET_OPERATORS}, _multiple_selects),
    FieldType.TIMEOFDAY: (_NUMBER_OPERATORS, _time_of_day),
    FieldType.PERCENT: (_NUMBER_OPERATORS, _numbers),
    FieldType.UNTYPED: ({*_SET_OPERATORS, *_NUMBER_OPERATORS, *_DATE_OPERATORS, *_TEXT_OPERATORS}, _untyped),
    FieldType.KEYWORD: (_SELECT_OPERATORS, _keywords),
    FieldType.CHECKBOX: (_CHECKBOX_OPERATORS, _checkbox),
    FieldType.INTEGER: (_NUMBER_OPERATORS, _numbers),
    FieldType.FLOAT: (_NUMBER_OPERATORS, _numbers),
    FieldType.CURRENCY: (_NUMBER_OPERATORS, _numbers),
    FieldType.DATE: (_DATE_OPERATORS, lambda operator, given: _moments(operator, given, in_days=True)),
    FieldType.DATETIMETZ: (_DATE_OPERATORS, _moments),
}
