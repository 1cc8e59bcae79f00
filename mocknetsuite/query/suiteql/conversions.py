"""Oracle's implicit conversions, made explicit."""

from collections.abc import Sequence
from dataclasses import replace

from mocknetsuite.query import date_formats, tree
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.tree import Slot, Term
from mocknetsuite.query.values import ValueType

# Assumed: as in Oracle, text that meets a number or a date is converted to it, and not the other way.
_PRECEDENCE = (ValueType.DATE, ValueType.MOMENT, ValueType.NUMBER, ValueType.INTEGER, ValueType.TEXT)


def converted(term: Term, wanted: ValueType) -> Term:
    if term.type is wanted or (term.type.numeric and wanted.numeric):
        return term
    if term.type is ValueType.NULL:
        return Slot(wanted).term if term.slot else _from_text(Term(term.node, ValueType.TEXT), wanted)
    if wanted is ValueType.TEXT:
        return _to_text(term)
    if term.type is ValueType.TEXT:
        return _from_text(term, wanted)
    if term.type is ValueType.MOMENT and wanted is ValueType.DATE:
        return Term(tree.op("local", term.node), wanted)
    raise invalid("it uses a date as a number, or a number as a date")


def common_type(terms: Sequence[Term]) -> ValueType:
    types = {term.type for term in terms}
    found = next((candidate for candidate in _PRECEDENCE if candidate in types), ValueType.NULL)
    if ValueType.TEXT not in types:
        return found
    # Text may name a fraction, and names a time on the wall clock.
    return {ValueType.INTEGER: ValueType.NUMBER, ValueType.MOMENT: ValueType.DATE}.get(found, found)


def compared(terms: Sequence[Term]) -> list[Term]:
    wanted = common_type(terms)
    return [replace(converted(term, wanted), type=wanted) for term in terms]


def like_the_first(terms: Sequence[Term]) -> list[Term]:
    """For NVL, DECODE and GREATEST, where text that comes first makes text of the rest."""
    first = next((term.type for term in terms if term.type is not ValueType.NULL), None)
    return [converted(term, first) for term in terms] if first is ValueType.TEXT else compared(terms)


def alike(terms: Sequence[Term]) -> list[Term]:
    """For CASE, COALESCE and UNION, which convert no text."""
    types = {term.type for term in terms} - {ValueType.NULL}
    if ValueType.TEXT in types and len(types) > 1:
        raise invalid("it mixes text with another type of value")
    return compared(terms)


def date_text(term: Term, date_format: str = date_formats.DEFAULT) -> Term:
    portable = tree.text(date_formats.portable(date_format))
    return Term(tree.op("date_text", converted(term, ValueType.DATE).node, portable), ValueType.TEXT)


def text_date(term: Term, date_format: str = date_formats.DEFAULT) -> Term:
    if term.slot:
        return replace(term.slot, type=ValueType.DATE, date_format=date_format).term
    shape, spelled = map(tree.text, date_formats.for_columns(date_format))
    return Term(tree.op("text_date", term.node, shape, spelled), ValueType.DATE)


def _to_text(term: Term) -> Term:
    if term.type.temporal:
        return date_text(term)
    operation = "integer_text" if term.type is ValueType.INTEGER else "number_text"
    return Term(tree.op(operation, term.node), ValueType.TEXT)


def _from_text(term: Term, wanted: ValueType) -> Term:
    if wanted is ValueType.TEXT:
        return term
    if wanted.temporal:
        return text_date(term)
    if term.slot:
        return replace(term.slot, type=ValueType.NUMBER).term
    return Term(tree.op("to_number", term.node), ValueType.NUMBER)
