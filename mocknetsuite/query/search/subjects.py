"""What a column gives or a filter tests: a field or a formula, with its function and its summary."""

from dataclasses import replace
from functools import partial

from sqlglot import exp

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.query import tree
from mocknetsuite.query.search import definition, formulas
from mocknetsuite.query.search.definition import Summary, invalid_column
from mocknetsuite.query.search.sources import Reading, Sources
from mocknetsuite.query.suiteql.conversions import converted
from mocknetsuite.query.tables import Column
from mocknetsuite.query.tree import Term
from mocknetsuite.query.values import ValueType
from mocknetsuite.records.fields import FieldType

_MONTHS_OLD = (
    "(TO_CHAR({now}, 'YYYY') - TO_CHAR({x}, 'YYYY')) * 12 + TO_CHAR({now}, 'MM') - TO_CHAR({x}, 'MM')"
    " - CASE WHEN TO_CHAR({now}, 'DD') < TO_CHAR({x}, 'DD') THEN 1 ELSE 0 END"
)
# Documented: the IDs of a column's functions, and which of them are for dates.
# Assumed: a month reads 2027-01 and a quarter 2027-Q1, and an age counts whole units.
_OF_DATES = {
    "day": (FieldType.DATE, "TRUNC({x})"),
    "calendarweek": (FieldType.DATE, "TRUNC({x}) - TO_NUMBER(TO_CHAR({x}, 'D')) + 1"),
    "month": (FieldType.TEXT, "TO_CHAR({x}, 'YYYY-MM')"),
    "quarter": (FieldType.TEXT, "TO_CHAR({x}, 'YYYY-\"Q\"Q')"),
    "year": (FieldType.TEXT, "TO_CHAR({x}, 'YYYY')"),
    "ageinhours": (FieldType.INTEGER, "FLOOR(({now} - {x}) * 24)"),
    "ageindays": (FieldType.INTEGER, "FLOOR({now} - {x})"),
    "ageinweeks": (FieldType.INTEGER, "FLOOR(({now} - {x}) / 7)"),
    "ageinmonths": (FieldType.INTEGER, _MONTHS_OLD),
    "ageinyears": (FieldType.INTEGER, f"FLOOR(({_MONTHS_OLD}) / 12)"),
}
#: With the places that each keeps of a fraction, which for a percent are two more.
_ROUNDINGS = {"round": 0, "roundtotenths": 1, "roundtohundredths": 2}
_OF_NUMBERS = {"absolutevalue": "ABS({x})", "negate": "-{x}"}
_NOT_SIMULATED = ("percentoftotal", "rank", "numberastime", "weekofyear")


def read(sources: Sources, wanted: definition.Column, *, in_filter: bool = False) -> Reading:
    field, aggregated = partial(sources.field, in_filter=in_filter), False
    if wanted.formula or wanted.name.startswith("formula"):
        column, aggregated = formulas.read(wanted, field)
        found = Reading(column)
    else:
        found = field(wanted)
    if aggregated and wanted.summary in (None, Summary.GROUP):
        raise invalid_column(wanted.name)
    # Assumed: a function of a date comes before the summary, and a function of a number after it.
    if (function := (wanted.function or "none").lower()) in _OF_DATES:
        found = _of_date(found, wanted, *_OF_DATES[function])
    # Assumed: a formula that has SUM or the like in it is not summarised again.
    if wanted.summary not in (None, Summary.GROUP) and not aggregated:
        found = _summarised(found, wanted)
    return found if function in ("none", *_OF_DATES) else _of_number(found, wanted, function)


def _summarised(found: Reading, wanted: definition.Column) -> Reading:
    value, label = found.value, None if wanted.name == "internalid" else found.label
    if wanted.summary is Summary.COUNT:
        # Assumed: COUNT counts distinct values.
        return Reading(Column.of(FieldType.INTEGER, tree.op("count", exp.Distinct(expressions=[value.node]))))
    if wanted.summary in (Summary.MIN, Summary.MAX):
        # Assumed: MIN and MAX of a select, internalid apart, go by its text and give that.
        extreme = Term(tree.op(wanted.summary.lower(), (label or value).comparable), (label or value).type)
        if found.column.label:
            return Reading(Column(extreme, FieldType.TEXT if label else FieldType.INTEGER))
        return _like(found, extreme)
    if found.column.guessed and found.column.field_type in (FieldType.UNTYPED, FieldType.TEXT):
        value = converted(value, ValueType.NUMBER)
        found = Reading(Column(value, FieldType.FLOAT))
    if found.column.label or not value.type.numeric:
        raise invalid_column(wanted.name)
    node = tree.op("sum", value.node)
    if wanted.summary is Summary.AVG:
        node = tree.op("divide", node, tree.op("count", value.node))
    return _like(found, Term(node, ValueType.NUMBER))


def _of_date(found: Reading, wanted: definition.Column, kind: FieldType, formula: str) -> Reading:
    if not (found.value.type.temporal or found.value.type is ValueType.NULL):
        raise _invalid_function(wanted)
    day = converted(found.value, ValueType.DATE)
    return Reading(Column(formulas.compiled(formula, {"x": day}).term, kind))


def _of_number(found: Reading, wanted: definition.Column, function: str) -> Reading:
    if function in _NOT_SIMULATED:
        raise NotSimulated(f"the function {wanted.function} of a search's column")
    is_number = found.value.type.numeric or found.value.type is ValueType.NULL
    if function not in (*_ROUNDINGS, *_OF_NUMBERS) or found.column.label or not is_number:
        raise _invalid_function(wanted)
    more = 2 if found.column.field_type == FieldType.PERCENT else 0
    formula = _OF_NUMBERS.get(function) or f"ROUND({{x}}, {_ROUNDINGS[function] + more})"
    return _like(found, formulas.compiled(formula, {"x": found.value}).term)


def _like(found: Reading, value: Term) -> Reading:
    """Another value that reads and filters as that one does."""
    criterion = formulas.in_percent(value) if found.column.field_type == FieldType.PERCENT else None
    return Reading(replace(found.column, value=value, criterion=criterion))


def _invalid_function(wanted: definition.Column) -> SuiteScriptError:
    return SuiteScriptError(
        "INVALID_SRCH_FUNCTN", f"A search.Column contains an invalid function: {wanted.function}."
    )
