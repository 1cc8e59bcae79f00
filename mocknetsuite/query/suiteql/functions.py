"""SuiteQL's operators and functions, on terms that are already compiled."""

import inspect
from collections.abc import Callable, Sequence
from typing import TypeVar

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.number_formats import NumberFormat
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.suiteql import conversions, date_functions, text_functions
from mocknetsuite.query.suiteql.conversions import alike, converted, like_the_first
from mocknetsuite.query.suiteql.operands import (
    DATE,
    INTEGER,
    NULL,
    NUMBER,
    TEXT,
    ZERO,
    check_repeatable,
    date,
    literal,
    number,
    whole,
)
from mocknetsuite.query.tree import Node, Slot, Term
from mocknetsuite.query.values import ValueType

T = TypeVar("T")

# Documented: SuiteQL lacks LEFT, RIGHT, SUBSTRING, DATEDIFF, CEILING and some other SQL Server functions.
# Reported: it lacks NOW.
_UNSUPPORTED = {
    *("LEFT", "RIGHT", "SUBSTRING", "DATEDIFF", "CEILING", "CHARINDEX", "CONVERT"),
    *("LCASE", "UCASE", "POSITION", "LOCATE", "NOW"),
}


def call(name: str, arguments: Sequence[Term]) -> Term:
    if name in _UNSUPPORTED:
        raise invalid(f"SuiteQL has no function {name}")
    if not (function := _FUNCTIONS.get(name)):
        raise NotSimulated(f"the function {name} in SuiteQL")
    return applied(name, function, arguments)


def applied(name: str, function: Callable[..., T], arguments: Sequence[Term]) -> T:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise NotSimulated(f"{name} with {len(arguments)} argument(s) in SuiteQL") from None
    return function(*arguments)


def add(left: Term, right: Term) -> Term:
    # Reported: a number added to a date or taken from it counts days, and may be a fraction of one.
    # Assumed: as in Oracle, they are days on the wall clock, which daylight saving time does not stretch.
    if left.type.temporal or right.type.temporal:
        start, days = (left, right) if left.type.temporal else (right, left)
        return Term(tree.op("add_days", date(start), number(days)), DATE)
    # Documented: + does not join text.
    if left.type is right.type is TEXT:
        raise invalid("+ does not join text, for which there is ||")
    return _arithmetic("add", left, right)


def subtract(left: Term, right: Term) -> Term:
    if not left.type.temporal:
        return _arithmetic("subtract", left, right)
    if not right.type.temporal:
        return add(left, negate(right))
    seconds = tree.op("seconds_between", date(left), date(right))
    return divide(Term(seconds, NUMBER), Slot(INTEGER, 86_400).term)


def multiply(left: Term, right: Term) -> Term:
    return _arithmetic("multiply", left, right)


def divide(left: Term, right: Term) -> Term:
    # Reported: division keeps its fraction, so 1/48 of a day is 30 minutes.
    return _arithmetic("divide", left, right)


def negate(term: Term) -> Term:
    return Term(tree.op("negate", number(term)), INTEGER if term.type is INTEGER else NUMBER)


def case(conditions: Sequence[Node], results: Sequence[Term], subject: Node | None = None) -> Term:
    """The last of the results, which are of one type, is the default."""
    ifs = [exp.If(this=test, true=then.node) for test, then in zip(conditions, results, strict=False)]
    return Term(exp.Case(this=subject, ifs=ifs, default=results[-1].node), results[0].type)


def _decode(subject: Term, search: Term, result: Term, *others: Term) -> Term:
    *pairs, default = [search, result, *others] if len(others) % 2 else [search, result, *others, NULL]
    check_repeatable(subject, len(pairs))
    *searches, subject = like_the_first([*pairs[::2], subject])
    conditions = [tree.op("same", subject.node, candidate.node) for candidate in searches]
    return case(conditions, like_the_first([*pairs[1::2], default]))


def cast(term: Term, to: exp.DataType) -> Term:
    sizes = [Slot(INTEGER, size.name).term for size in to.expressions]
    if to.is_type(*exp.DataType.INTEGER_TYPES):
        return Term(tree.op("round", number(term), ZERO.node), INTEGER)
    if to.is_type("decimal") and sizes:
        return _round(term, *sizes[1:2])
    if to.is_type(*exp.DataType.REAL_TYPES):
        return converted(term, NUMBER)
    if to.is_type("varchar", "nvarchar"):
        return call("SUBSTR", [term, ZERO, *sizes[:1]])
    if to.is_type("date", "timestamp"):
        return converted(term, DATE)
    raise NotSimulated(f"CAST to {to.sql('oracle')} in SuiteQL")


def _trunc(term: Term, unit: Term | None = None) -> Term:
    if _is_date(term, unit):
        return date_functions.truncated(term, unit)
    return Term(tree.op("trunc", number(term), whole(unit or ZERO)), NUMBER)


def _round(term: Term, unit: Term | None = None) -> Term:
    if _is_date(term, unit):
        return date_functions.rounded(term, unit)
    return Term(tree.op("round", number(term), whole(unit or ZERO)), NUMBER)


def _is_date(term: Term, unit: Term | None) -> bool:
    return term.type.temporal or (term.type is ValueType.NULL and unit is not None and unit.type is TEXT)


def _to_char(term: Term, spelled: Term | None = None) -> Term:
    if spelled is None or term.type is ValueType.NULL:
        return converted(term, TEXT)
    if term.type.temporal:
        # Reported: TO_CHAR gives a time in the account's zone.
        return conversions.date_text(term, literal(spelled, "a date format"))
    return _formatted(term, NumberFormat.read(literal(spelled, "a number format")))


def _formatted(term: Term, spec: NumberFormat) -> Term:
    # Assumed: as in Oracle, a number is padded to its format's width unless FM says not to, and one that
    # does not fit is written as # signs.
    check_repeatable(term, 5)
    value = tree.op("round", number(term), tree.integer(len(spec.fraction)))
    size, sign = tree.op("abs", value), tree.when(value < 0, tree.text("-"))
    digits = tree.op("number_digits", size, tree.text(spec.digits))
    shown = tree.op("concat", sign, tree.text(spec.currency), digits)
    shown = shown if spec.trimmed else tree.op("lpad", shown, tree.integer(spec.width), tree.text(" "))
    bound, results = (
        tree.integer(spec.too_large),
        [Term(shown, TEXT), Slot(TEXT, "#" * spec.width).term, NULL],
    )
    return case([exp.LT(this=size, expression=bound), exp.GTE(this=size, expression=bound)], results)


def _to_number(term: Term, spelled: Term | None = None) -> Term:
    if spelled:
        # Assumed: a number is read by a format if it is one without the format's commas and currency sign.
        spec = NumberFormat.read(literal(spelled, "a number format"))
        for mark in sorted({*spec.currency, *spec.whole} - {*"90"}):
            term = call("REPLACE", [term, Slot(TEXT, mark).term])
    return converted(term, NUMBER)


def _extreme(operation: str) -> Callable[..., Term]:
    def extreme(first: Term, second: Term, *others: Term) -> Term:
        terms = like_the_first([first, second, *others])
        return Term(tree.op(operation, *(term.comparable for term in terms)), terms[0].type)

    return extreme


def _of_one_type(operation: str, terms: Sequence[Term]) -> Term:
    return Term(tree.op(operation, *_nodes(terms)), terms[0].type)


def _arithmetic(operation: str, *terms: Term) -> Term:
    return Term(tree.op(operation, *map(number, terms)), NUMBER)


def _nodes(terms: Sequence[Term]) -> list[Node]:
    return [term.node for term in terms]


_FUNCTIONS: dict[str, Callable[..., Term]] = {
    "NVL": lambda term, default: _of_one_type("coalesce", like_the_first([term, default])),
    "NVL2": lambda term, then, otherwise: case(
        [tree.op("not", tree.is_null(term.node))], like_the_first([then, otherwise])
    ),
    "COALESCE": lambda first, second, *others: _of_one_type("coalesce", alike([first, second, *others])),
    "NULLIF": lambda term, other: _of_one_type("nullif", alike([term, other])),
    "DECODE": _decode,
    "GREATEST": _extreme("greatest"),
    "LEAST": _extreme("least"),
    "ABS": lambda term: _arithmetic("abs", term),
    "SIGN": lambda term: _arithmetic("sign", term),
    "CEIL": lambda term: _arithmetic("ceil", term),
    "FLOOR": lambda term: _arithmetic("floor", term),
    "MOD": lambda term, divisor: _arithmetic("mod", term, divisor),
    "POWER": lambda term, exponent: _arithmetic("power", term, exponent),
    "SQRT": lambda term: _arithmetic("sqrt", term),
    "EXP": lambda term: _arithmetic("exp", term),
    "LN": lambda term: _arithmetic("ln", term),
    "LOG": lambda base, term: _arithmetic("log", base, term),
    "ROUND": _round,
    "TRUNC": _trunc,
    "TO_NUMBER": _to_number,
    "TO_CHAR": _to_char,
    "TO_NCHAR": _to_char,
    **text_functions.FUNCTIONS,
    **date_functions.FUNCTIONS,
}
