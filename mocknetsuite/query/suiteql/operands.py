"""Terms as the operations take them."""

from itertools import islice

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.refusals import too_complex
from mocknetsuite.query.suiteql.conversions import converted
from mocknetsuite.query.tree import Node, Slot, Term
from mocknetsuite.query.values import ValueType

INTEGER, NUMBER, TEXT, DATE = ValueType.INTEGER, ValueType.NUMBER, ValueType.TEXT, ValueType.DATE
NULL, ZERO, ONE = Slot(ValueType.NULL).term, Slot(INTEGER, 0).term, Slot(INTEGER, 1).term
_MAX_REPEATED_NODES = 5_000


def number(term: Term) -> Node:
    return converted(term, NUMBER).node


def whole(term: Term) -> Node:
    return tree.op("whole", number(term))


def text(term: Term) -> Node:
    return converted(term, TEXT).node


def date(term: Term) -> Node:
    return converted(term, DATE).node


def literal(term: Term, what: str) -> str:
    if not (term.slot and isinstance(term.slot.value, str)):
        raise NotSimulated(f"{what} that is not a text literal")
    return term.slot.value


def check_repeatable(term: Term, times: int) -> None:
    """Nesting a function that repeats its operand multiplies the tree."""
    if next(islice(term.node.walk(), _MAX_REPEATED_NODES // times, None), None):
        raise too_complex()
