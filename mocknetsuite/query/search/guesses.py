"""Searching on inferred fields. A filter says what the script takes a field for, which outweighs a guess."""

from collections.abc import Sequence

from mocknetsuite.query import values
from mocknetsuite.query.search import tables
from mocknetsuite.query.search.definition import Column, Expression, Filter, flattened
from mocknetsuite.records import inference, schema
from mocknetsuite.records.fields import CUSTOM_PREFIXES, MAX_LENGTHS, FieldType


def infer(search_type: str, filters: Expression, columns: Sequence[Column]) -> None:
    if search_type.startswith(schema.CUSTOM_TYPES):
        inference.record_type(search_type)
    known, listed = tables.table(search_type).columns, flattened(filters)
    for name in [each.name for each in listed] + [each.name for each in columns]:
        if name.startswith(CUSTOM_PREFIXES) and name not in known and search_type != "systemnote":
            inference.field(schema.types_in(search_type), name)
    for each in listed:
        # Only a select takes these, and its results and lookups have a shape of their own.
        if each.operator in ("anyof", "noneof") and _are_ids(each):
            inference.take_for_select(each.name)


def alternatives(guess: FieldType, given: Filter) -> list[FieldType]:
    """The types that the filter may take the field for, the likeliest first."""
    if guess in MAX_LENGTHS:
        return [guess, FieldType.KEYWORD, FieldType.FLOAT]
    if guess in (FieldType.FLOAT, FieldType.SELECT):
        select = [FieldType.SELECT] if _are_ids(given) else []
        return [FieldType.FLOAT, *select, FieldType.TEXT, FieldType.KEYWORD]
    if guess == FieldType.CHECKBOX:
        ticks = all(value in ("T", "F", True, False) for value in given.values)
        return [*([guess] if ticks else []), FieldType.TEXT]
    return [guess]


def _are_ids(given: Filter) -> bool:
    return all(value == "@NONE@" or values.is_numeral(value) for value in given.values)
