"""SuiteQL's operators and functions, on terms that are already compiled."""

import inspect
from collections.abc import Callable, Sequence
from itertools import islice

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import date_formats, tree
from mocknetsuite.query.refusals import invalid, too_complex
from mocknetsuite.query.suiteql import conversions
from mocknetsuite.query.suiteql.conversions import alike, compared, converted, like_the_first
from mocknetsuite.query.tree import Node, Slot, Term
from mocknetsuite.query.values import ValueType

INTEGER, NUMBER, TEXT, DATE = ValueType.INTEGER, ValueType.NUMBER, ValueType.TEXT, ValueType.DATE
NULL = Slot(ValueType.NULL).term
_ZERO, _SPACE, _TO_THE_END = Slot(INTEGER, 0).term, Slot(TEXT, " ").term, Slot(INTEGER, 10**9).term
#: DECODE repeats its subject for each case, so nesting it multiplies the tree.
_MAX_REPEATED_NODES = 5_000

# Documented: SuiteQL lacks LEFT, RIGHT, SUBSTRING, DATEDIFF, CEILING and some other SQL Server functions.
# Reported: it lacks NOW.
_UNSUPPORTED = {
    *("LEFT", "RIGHT", "SUBSTRING", "DATEDIFF", "CEILING", "CHARINDEX", "CONVERT"),
    *("LCASE", "UCASE", "POSITION", "LOCATE", "NOW"),
}
_TRUNCATIONS = {
    **dict.fromkeys(["DD", "DDD", "J"], "day"),
    **dict.fromkeys(["MM", "MON", "MONTH"], "month"),
    **dict.fromkeys(["YYYY", "YEAR", "YY", "Y"], "year"),
    "Q": "quarter",
}


def call(name: str, arguments: Sequence[Term]) -> Term:
    if name in _UNSUPPORTED:
        raise invalid(f"SuiteQL has no function {name}")
    if not (function := _FUNCTIONS.get(name)):
        raise NotSimulated(f"the function {name} in SuiteQL")
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise NotSimulated(f"{name} with {len(arguments)} argument(s) in SuiteQL") from None
    return function(*arguments)


def add(left: Term, right: Term) -> Term:
    # Reported: a number added to a date or taken from it counts days, and may be a fraction of one.
    if left.type.temporal or right.type.temporal:
        start, days = (left, right) if left.type.temporal else (right, left)
        return Term(tree.op("add_days", start.node, _number(days)), start.type)
    # Documented: + does not join text.
    if left.type is right.type is TEXT:
        raise invalid("+ does not join text, for which there is ||")
    return _arithmetic("add", left, right)


def subtract(left: Term, right: Term) -> Term:
    if not left.type.temporal:
        return _arithmetic("subtract", left, right)
    if not right.type.temporal:
        return add(left, negate(right))
    seconds = tree.op("seconds_between", *_nodes(compared([left, right])))
    return divide(Term(seconds, NUMBER), Slot(INTEGER, 86_400).term)


def multiply(left: Term, right: Term) -> Term:
    return _arithmetic("multiply", left, right)


def divide(left: Term, right: Term) -> Term:
    # Reported: division keeps its fraction, so 1/48 of a day is 30 minutes.
    return _arithmetic("divide", left, right)


def negate(term: Term) -> Term:
    return Term(tree.op("negate", _number(term)), INTEGER if term.type is INTEGER else NUMBER)


def concat(*parts: Term) -> Term:
    # Assumed: as in Oracle, NULL is joined as if it were empty text.
    return _on_text("concat", *parts)


def trim(term: Term) -> Term:
    return _on_text("ltrim", _on_text("rtrim", term, _SPACE), _SPACE)


def case(conditions: Sequence[Node], results: Sequence[Term], subject: Node | None = None) -> Term:
    """The last of the results, which are of one type, is the default."""
    ifs = [exp.If(this=test, true=then.node) for test, then in zip(conditions, results, strict=False)]
    return Term(exp.Case(this=subject, ifs=ifs, default=results[-1].node), results[0].type)


def _decode(subject: Term, search: Term, result: Term, *others: Term) -> Term:
    *pairs, default = [search, result, *others] if len(others) % 2 else [search, result, *others, NULL]
    if next(islice(subject.node.walk(), _MAX_REPEATED_NODES // len(pairs), None), None):
        raise too_complex()
    *searches, subject = like_the_first([*pairs[::2], subject])
    conditions = [tree.op("same", subject.node, candidate.node) for candidate in searches]
    return case(conditions, like_the_first([*pairs[1::2], default]))


def _trunc(term: Term, unit: Term | None = None) -> Term:
    if not term.type.temporal:
        return _to_places("trunc", term, unit or _ZERO)
    if (name := _literal(unit).upper() if unit else "DD") not in _TRUNCATIONS:
        raise NotSimulated(f"TRUNC of a date to {name!r} in SuiteQL")
    return _on_date("start_of", term, tree.text(_TRUNCATIONS[name]))


def _to_char(term: Term, date_format: Term | None = None) -> Term:
    if date_format is None:
        return converted(term, TEXT)
    if not term.type.temporal:
        raise NotSimulated("TO_CHAR with a format, on anything but a date")
    # Reported: TO_CHAR gives a time in the account's zone.
    return conversions.date_text(term, _literal(date_format))


def _to_date(term: Term, date_format: Term | None = None) -> Term:
    if term.type.temporal and date_format is None:
        # Oracle passes it through text in the account's format, which has no time of day.
        return _trunc(term)
    return conversions.text_date(
        converted(term, TEXT), _literal(date_format) if date_format else date_formats.DEFAULT
    )


def _to_places(operation: str, term: Term, places: Term) -> Term:
    if term.type.temporal:
        raise NotSimulated("ROUND of a date in SuiteQL")
    return Term(tree.op(operation, _number(term), _whole(places)), NUMBER)


def _pad(operation: str) -> Callable[..., Term]:
    return lambda term, width, fill=_SPACE: Term(
        tree.op(operation, _text(term), _whole(width), _text(fill)), TEXT
    )


def _extreme(operation: str) -> Callable[..., Term]:
    def extreme(first: Term, second: Term, *others: Term) -> Term:
        terms = like_the_first([first, second, *others])
        return Term(tree.op(operation, *(term.comparable for term in terms)), terms[0].type)

    return extreme


def _of_one_type(operation: str, terms: Sequence[Term]) -> Term:
    return Term(tree.op(operation, *_nodes(terms)), terms[0].type)


def _arithmetic(operation: str, *terms: Term) -> Term:
    return Term(tree.op(operation, *map(_number, terms)), NUMBER)


def _on_text(operation: str, *terms: Term, gives: ValueType = TEXT) -> Term:
    return Term(tree.op(operation, *map(_text, terms)), gives)


def _on_date(operation: str, term: Term, *others: Node) -> Term:
    return Term(tree.op(operation, converted(term, DATE).node, *others), DATE)


def _number(term: Term) -> Node:
    return converted(term, NUMBER).node


def _whole(term: Term) -> Node:
    return tree.op("whole", _number(term))


def _text(term: Term) -> Node:
    return converted(term, TEXT).node


def _nodes(terms: Sequence[Term]) -> list[Node]:
    return [term.node for term in terms]


def _literal(term: Term) -> str:
    if not (term.slot and isinstance(term.slot.value, str)):
        raise NotSimulated("a date format that is not a text literal")
    return term.slot.value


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
    "CONCAT": lambda left, right: concat(left, right),
    "UPPER": lambda term: _on_text("upper", term),
    "LOWER": lambda term: _on_text("lower", term),
    "LENGTH": lambda term: _on_text("length", term, gives=INTEGER),
    "INSTR": lambda term, sought: _on_text("instr", term, sought, gives=INTEGER),
    "SUBSTR": lambda term, start, length=_TO_THE_END: Term(
        tree.op("substr", _text(term), _whole(start), _whole(length)), TEXT
    ),
    "REPLACE": lambda term, old, new=NULL: _on_text("replace", term, old, new),
    "LTRIM": lambda term, characters=_SPACE: _on_text("ltrim", term, characters),
    "RTRIM": lambda term, characters=_SPACE: _on_text("rtrim", term, characters),
    "LPAD": _pad("lpad"),
    "RPAD": _pad("rpad"),
    "ABS": lambda term: _arithmetic("abs", term),
    "SIGN": lambda term: _arithmetic("sign", term),
    "CEIL": lambda term: _arithmetic("ceil", term),
    "FLOOR": lambda term: _arithmetic("floor", term),
    "MOD": lambda term, divisor: _arithmetic("mod", term, divisor),
    "ROUND": lambda term, places=_ZERO: _to_places("round", term, places),
    "TRUNC": _trunc,
    "TO_NUMBER": lambda term: converted(term, NUMBER),
    "TO_CHAR": _to_char,
    "TO_DATE": _to_date,
    "TO_TIMESTAMP": lambda term, date_format: _to_date(term, date_format),
    "ADD_MONTHS": lambda term, months: _on_date("add_months", term, _whole(months)),
    "LAST_DAY": lambda term: _on_date("last_day", term),
}
