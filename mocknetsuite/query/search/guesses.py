"""Searching on inferred fields. A filter says what the script takes a field for, which outweighs a guess."""

from collections.abc import Iterator, Sequence

from mocknetsuite.query import values
from mocknetsuite.query.search import tables
from mocknetsuite.query.search.definition import Column, Expression, Filter
from mocknetsuite.records import inference, schema
from mocknetsuite.records.fields import CUSTOM_PREFIXES, MAX_LENGTHS, FieldType


def infer(search_type: str, filters: Expression, columns: Sequence[Column]) -> None:
    if search_type.startswith(schema.CUSTOM_TYPES):
        inference.record_type(search_type)
    known = tables.table(search_type).columns
    for name in (*_names(filters), *(column.name for column in columns)):
        if name.startswith(CUSTOM_PREFIXES) and name not in known and search_type != "systemnote":
            inference.field(schema.types_in(search_type), name)


def alternatives(guess: FieldType, given: Filter) -> list[FieldType]:
    """The types that the filter may take the field for, the likeliest first."""
    if guess in MAX_LENGTHS:
        return [guess, FieldType.KEYWORD, FieldType.FLOAT]
    if guess == FieldType.FLOAT:
        ids = all(value == "@NONE@" or values.is_numeral(value) for value in given.values)
        return [guess, *([FieldType.SELECT] if ids else []), FieldType.TEXT, FieldType.KEYWORD]
    if guess == FieldType.CHECKBOX:
        ticks = all(value in ("T", "F", True, False) for value in given.values)
        return [*([guess] if ticks else []), FieldType.TEXT]
    return [guess]


def _names(expression: Expression) -> Iterator[str]:
    if isinstance(expression, Filter):
        yield expression.name
    else:
        for operand in expression.operands:
            yield from _names(operand)
