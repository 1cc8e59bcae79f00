"""Formulas, which are SuiteQL's expressions with {field} tags in place of columns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.refusals import invalid, too_complex
from mocknetsuite.query.search import arguments, definition
from mocknetsuite.query.search.sources import Reading
from mocknetsuite.query.suiteql import expressions, functions, parsing
from mocknetsuite.query.suiteql.aggregates import is_aggregate
from mocknetsuite.query.suiteql.conversions import converted
from mocknetsuite.query.suiteql.scope import Compilation, Named, Scope
from mocknetsuite.query.tables import Column, Source
from mocknetsuite.query.tree import Slot, Term
from mocknetsuite.query.values import ValueType
from mocknetsuite.records.fields import Field, FieldType

# Of two names that begin alike, the longer comes first.
_TYPES = {
    "formulatext": (FieldType.TEXT, ValueType.TEXT),
    "formulahtml": (FieldType.TEXT, ValueType.TEXT),
    "formulanumeric": (FieldType.FLOAT, ValueType.NUMBER),
    "formulacurrency": (FieldType.CURRENCY, ValueType.NUMBER),
    "formulapercent": (FieldType.PERCENT, ValueType.NUMBER),
    "formuladatetime": (FieldType.DATETIMETZ, ValueType.DATE),
    "formuladate": (FieldType.DATE, ValueType.DATE),
}
#: Text and comments are matched only to be passed over.
_TAG = re.compile(r"'[^']*'?|--[^\n]*|/\*.*?(?:\*/|\Z)|\{([^{}]*)\}", re.DOTALL)
_FIELD = re.compile(r"(?:(\w+)\.)??(\w+)(\.id)?", re.ASCII)
# Reported: {today} has a time of day.
_PRESENT = ("today", "now")
_USER_ID = "user.id"


@dataclass(frozen=True)
class Formula:
    term: Term
    #: It has SUM or the like of its own.
    aggregated: bool


class _Tags(Source):
    """Stands for the search's sources, which have exposed these terms already."""

    def expose(self, term: Term) -> Term:
        return term


def fields_in(column: definition.Column) -> list[definition.Column]:
    """The fields that a column reads."""
    if not column.formula:
        return [column]
    return [_field(tag)[0] for tag in _tags(column.formula) if tag != _USER_ID]


def read(column: definition.Column, field: Callable[[definition.Column], Reading]) -> tuple[Column, bool]:
    """A formula column, and whether it is aggregated."""
    # Assumed: anything may follow a formula's name, as in formulatext_2, to tell it from another.
    types = next((types for name, types in _TYPES.items() if column.name.startswith(name)), None)
    if not (types and column.formula):
        raise NotSimulated(f"{column.name!r} {'with' if column.formula else 'without'} a formula in a search")
    found = compiled(column.formula, {tag: _term(tag, field) for tag in _tags(column.formula)})
    value, kind = converted(found.term, types[1]), types[0]
    # Assumed: a percent formula of 0.05 reads 5.0%, and filters as 5.
    criterion = in_percent(value) if kind == FieldType.PERCENT else None
    return Column(value, kind, criterion=criterion, field=Field(column.name, "", kind)), found.aggregated


def in_percent(fraction: Term) -> Term:
    return functions.multiply(fraction, Slot(ValueType.INTEGER, 100).term)


def compiled(formula: str, tags: Mapping[str, Term]) -> Formula:
    columns = {f"{{{tag}}}": Column(term) for tag, term in tags.items()}
    source = _Tags("t0", tree.rows_of(exp.Null()), columns, ())
    aggregates: list[Term] = []
    scope = Scope(
        Compilation((), frozenset(), _no_subquery), None, {"formula": Named(source)}, aggregates=aggregates
    )
    try:
        term = expressions.value(node := _parsed(formula), scope)
    except RecursionError:
        raise too_complex() from None
    if aggregates and any(isinstance(each, exp.Column) for each in node.walk(prune=is_aggregate)):
        raise NotSimulated("a formula with fields both inside and outside SUM, COUNT, MIN, MAX or AVG")
    return Formula(term, bool(aggregates))


def _parsed(formula: str) -> exp.Expr:
    query = parsing.parse(f"SELECT {_TAG.sub(_as_sql, formula)}", 0)
    clauses = [name for name, clause in query.args.items() if clause]
    if clauses != ["expressions"] or len(query.expressions) != 1:
        raise invalid(f"the formula {formula!r} is not one expression")
    node: exp.Expr = query.expressions[0]
    if node.find(exp.Window):
        raise NotSimulated("OVER in a search's formula")
    return node


def _as_sql(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    return " SYSDATE " if _named(found) in _PRESENT else f' "{{{_named(found)}}}" '


def _tags(formula: str) -> list[str]:
    named = [_named(found) for found in _TAG.finditer(formula) if found[1] is not None]
    return [tag for tag in dict.fromkeys(named) if tag not in _PRESENT]


def _named(tag: re.Match[str]) -> str:
    return tag[1].strip().lower()


def _field(tag: str) -> tuple[definition.Column, bool]:
    """The field that a tag names, and whether it asks for the ID."""
    if not (parts := _FIELD.fullmatch("user.entityid" if tag == "user" else tag)):
        raise NotSimulated(f"the tag {{{tag}}} in a formula")
    return definition.Column(parts[2], join=parts[1]), bool(parts[3])


def _term(tag: str, field: Callable[[definition.Column], Reading]) -> Term:
    # Assumed: in a formula a select gives its text, {field.id} its ID, and a checkbox T or F.
    if tag == _USER_ID:
        return arguments.USER
    wanted, by_id = _field(tag)
    found = field(wanted)
    if found.column.field_type in (FieldType.MULTISELECT, FieldType.TIMEOFDAY):
        raise NotSimulated(f"{{{tag}}} in a formula, since it is a {found.column.field_type.label} field")
    if by_id or wanted.name == "internalid":
        return found.criterion if found.column.field_type == FieldType.KEYWORD else found.value
    if found.column.field_type == FieldType.SELECT and not _has_text(found.column):
        raise NotSimulated(f"{{{tag}}} in a formula, since it does not know the text of that select")
    return found.label or found.value


def _has_text(select: Column) -> bool:
    return bool(select.label and (not select.field or select.field.source or select.field.options))


def _no_subquery(query: exp.Expr, scope: Scope) -> NoReturn:
    raise invalid("a formula holds a query")
