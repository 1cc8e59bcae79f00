"""NetSuite's own functions, which are written BUILTIN.DF and so on."""

import re
from collections.abc import Callable

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.suiteql import functions
from mocknetsuite.query.suiteql.aggregates import Compile
from mocknetsuite.query.suiteql.date_functions import NOW, plus_days, plus_months, start_of
from mocknetsuite.query.suiteql.operands import INTEGER, TEXT, check_repeatable, literal, text
from mocknetsuite.query.suiteql.scope import Scope
from mocknetsuite.query.tree import Slot, Term
from mocknetsuite.records.fields import MAX_LENGTHS, SEPARATOR, FieldType

_SECOND = 1 / 86_400
_DAYS = {"S": _SECOND, "N": 1 / 1_440, "H": 1 / 24, "D": 1, "W": 7}
_MONTHS = {"M": 1, "Q": 3, "Y": 12}
_UNITS = {"D": "day", "W": "week", "M": "month", "Q": "quarter", "Y": "year"}
_OFFSETS = {"L": -1, "T": 0, "N": 1, "AGO": -1, "FN": 1}
_NEAR_DAYS = {"YESTERDAY": "DAGO1", "TODAY": "DAGO0", "TOMORROW": "DFN1"}
# Reported: a relative range goes by a code, such as TODAY, DAGO30, LM for last month or LFYTD.
# Assumed: the fiscal year is the calendar year.
_COUNTED = re.compile("([SNHDWMQY])(AGO|FN)([0-9]{1,6})")
_PERIOD = re.compile("([LTN])F?([WMQY])(TD)?")


def call(node: exp.Dot, scope: Scope, value: Compile) -> Term:
    name, arguments = f"{node.this.name}.{node.expression.name}".upper(), node.expression.expressions
    if name in ("BUILTIN.DF", "BUILTIN.CF") and len(arguments) == 1 and isinstance(arguments[0], exp.Column):
        return _in_context(name, arguments[0], scope)
    if name.startswith("BUILTIN_RESULT.TYPE_") and arguments:
        # Assumed: these wrappers, which a workbook's exported SuiteQL has, change no value.
        return value(arguments[0], scope)
    if name not in _FUNCTIONS:
        raise NotSimulated(f"this use of {name} in SuiteQL")
    return functions.applied(name, _FUNCTIONS[name], [value(each, scope) for each in arguments])


def _in_context(name: str, reference: exp.Column, scope: Scope) -> Term:
    source, column = scope.resolve(reference)
    if name == "BUILTIN.CF":
        # Documented: BUILTIN.CF gives a field as a filter sees it, such as SalesOrd:B for a status.
        return source.expose(column.criterion or column.value)
    # Reported: BUILTIN.DF gives a select's display text.
    # Assumed: of a text field, it gives the text.
    is_plain = column.field_type in (*MAX_LENGTHS, FieldType.UNTYPED) or column.guessed
    if term := column.value if is_plain else column.label:
        return source.expose(term)
    raise NotSimulated(f"{name} of {reference.name!r}, which is not a table's select or text field")


def _relative_ranges(code: Term, edge: Term, precision: Term | None = None) -> Term:
    edges = dict(zip(("START", "END"), _range(literal(code, "a relative range").upper()), strict=True))
    if not (found := edges.get(literal(edge, "the edge of a relative range").upper())):
        raise invalid("a relative range has a START and an END")
    # Assumed: a range ends with its last second, or with the start of its last day if a DATE is asked for.
    is_day = precision and literal(precision, "the type of a relative range").upper() == "DATE"
    return start_of("day", found) if is_day else found


def _range(code: str) -> tuple[Term, Term]:
    if counted := _COUNTED.fullmatch(_NEAR_DAYS.get(code, code)):
        at = _moved(NOW, counted[1], _OFFSETS[counted[2]] * int(counted[3]))
        return _whole("D", at) if counted[1] in _UNITS else (at, at)
    if period := _PERIOD.fullmatch(code):
        start, end = _whole(period[2], at := _moved(NOW, period[2], _OFFSETS[period[1]]))
        return start, _whole("D", at)[1] if period[3] else end
    raise NotSimulated(f"the relative range {code!r}")


def _whole(unit: str, at: Term) -> tuple[Term, Term]:
    return (start := start_of(_UNITS[unit], at)), plus_days(_moved(start, unit, 1), -_SECOND)


def _moved(at: Term, unit: str, count: int) -> Term:
    if unit in _MONTHS:
        return plus_months(at, Slot(INTEGER, _MONTHS[unit] * count).term)
    return plus_days(at, _DAYS[unit] * count)


def _mnfilter(field: Term, operator: Term, _: Term, __: Term, first: Term, *others: Term) -> Term:
    # Reported: BUILTIN.MNFILTER(field, 'MN_INCLUDE', '', 'TRUE', id) is 'T' if a multiple select has the id.
    # Assumed: MN_INCLUDE_ALL asks for all of the ids, and each MN_EXCLUDE is the opposite of its MN_INCLUDE.
    if not (asked := re.fullmatch("MN_(IN|EX)CLUDE(_ALL)?", name := literal(operator, "an operator"))):
        raise NotSimulated(f"{name} in BUILTIN.MNFILTER")
    check_repeatable(field, 1 + len(others))
    held, *ids = (
        tree.op("concat", tree.text(SEPARATOR), text(each), tree.text(SEPARATOR))
        for each in (field, first, *others)
    )
    found = (tree.all_of if asked[2] else tree.any_of)([tree.op("instr", held, each) > 0 for each in ids])
    return Term(tree.when(found, *map(tree.text, "TF" if asked[1] == "IN" else "FT")), TEXT)


_FUNCTIONS: dict[str, Callable[..., Term]] = {
    "BUILTIN.RELATIVE_RANGES": _relative_ranges,
    "BUILTIN.MNFILTER": _mnfilter,
}
