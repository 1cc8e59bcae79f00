"""SuiteQL's functions of text."""

from collections.abc import Callable

from mocknetsuite.query import patterns, tree
from mocknetsuite.query.suiteql.operands import INTEGER, NULL, ONE, TEXT, ZERO, literal, text, whole
from mocknetsuite.query.tree import Node, Slot, Term
from mocknetsuite.query.values import ValueType

SPACE, _TO_THE_END = Slot(TEXT, " ").term, Slot(INTEGER, 10**9).term


def concat(*parts: Term) -> Term:
    # Assumed: as in Oracle, NULL is joined as if it were empty text.
    return _on_text("concat", *parts)


def trim(term: Term, side: str, character: Term) -> Term:
    term = term if side == "LEADING" else _on_text("rtrim", term, character)
    return term if side == "TRAILING" else _on_text("ltrim", term, character)


def regexp_like(term: Term, pattern: Term, options: Term = NULL) -> Node:
    return tree.op("regexp_like", text(term), _pattern(pattern, options, located=False))


def _regexp_substr(
    term: Term, pattern: Term, start: Term = ONE, nth: Term = ONE, options: Term = NULL, group: Term = ZERO
) -> Term:
    operands = text(term), _pattern(pattern, options), whole(start), whole(nth), whole(group)
    return Term(tree.op("regexp_substr", *operands), TEXT)


def _regexp_instr(
    term: Term, pattern: Term, start: Term = ONE, nth: Term = ONE, after: Term = ZERO, options: Term = NULL
) -> Term:
    operands = text(term), _pattern(pattern, options), whole(start), whole(nth), whole(after)
    return Term(tree.op("regexp_instr", *operands), INTEGER)


def _regexp_replace(
    term: Term, pattern: Term, new: Term = NULL, start: Term = ONE, nth: Term = ZERO, options: Term = NULL
) -> Term:
    operands = text(term), _pattern(pattern, options), text(new), whole(start), whole(nth)
    return Term(tree.op("regexp_replace", *operands), TEXT)


def _regexp_count(term: Term, pattern: Term, start: Term = ONE, options: Term = NULL) -> Term:
    return Term(tree.op("regexp_count", text(term), _pattern(pattern, options), whole(start)), INTEGER)


def _pattern(pattern: Term, options: Term, *, located: bool = True) -> Node:
    letters = "" if options is NULL else literal(options, "a regular expression's option")
    return tree.text(patterns.portable(literal(pattern, "a regular expression"), letters, located=located))


def _instr(term: Term, sought: Term, start: Term = ONE, nth: Term = ONE) -> Term:
    if start is ONE:
        return _on_text("instr", term, sought, gives=INTEGER)
    return Term(tree.op("instr_from", text(term), text(sought), whole(start), whole(nth)), INTEGER)


def _pad(operation: str) -> Callable[..., Term]:
    return lambda term, width, fill=SPACE: Term(
        tree.op(operation, text(term), whole(width), text(fill)), TEXT
    )


def _on_text(operation: str, *terms: Term, gives: ValueType = TEXT) -> Term:
    return Term(tree.op(operation, *map(text, terms)), gives)


FUNCTIONS: dict[str, Callable[..., Term]] = {
    "CONCAT": lambda left, right: concat(left, right),
    "UPPER": lambda term: _on_text("upper", term),
    "LOWER": lambda term: _on_text("lower", term),
    "INITCAP": lambda term: _on_text("initcap", term),
    "LENGTH": lambda term: _on_text("length", term, gives=INTEGER),
    "ASCII": lambda term: _on_text("ascii", term, gives=INTEGER),
    "CHR": lambda code: Term(tree.op("chr", whole(code)), TEXT),
    "INSTR": _instr,
    "SUBSTR": lambda term, start, length=_TO_THE_END: Term(
        tree.op("substr", text(term), whole(start), whole(length)), TEXT
    ),
    "REPLACE": lambda term, old, new=NULL: _on_text("replace", term, old, new),
    "TRANSLATE": lambda term, old, new: _on_text("translate", term, old, new),
    "LTRIM": lambda term, characters=SPACE: _on_text("ltrim", term, characters),
    "RTRIM": lambda term, characters=SPACE: _on_text("rtrim", term, characters),
    "LPAD": _pad("lpad"),
    "RPAD": _pad("rpad"),
    "REGEXP_SUBSTR": _regexp_substr,
    "REGEXP_INSTR": _regexp_instr,
    "REGEXP_REPLACE": _regexp_replace,
    "REGEXP_COUNT": _regexp_count,
}
