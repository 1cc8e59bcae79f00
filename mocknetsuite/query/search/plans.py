"""From a search's shape to its statements."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import backend, tree
from mocknetsuite.query.search import arguments, checks, indexes, subjects, tables
from mocknetsuite.query.search.definition import Column, Sort, Summary, invalid_column
from mocknetsuite.query.search.operators import Condition, Test
from mocknetsuite.query.search.results import Cell, Layout
from mocknetsuite.query.search.sources import Reading, Searched, Sources, holds
from mocknetsuite.query.suiteql.conversions import converted
from mocknetsuite.query.tree import Node, Slot, SortKey, Term
from mocknetsuite.query.values import ValueType

_ORDERINGS = {"<": exp.LT, "<=": exp.LTE, ">": exp.GT, ">=": exp.GTE}


@dataclass(frozen=True)
class Plan:
    query: exp.Select
    order: Sequence[SortKey]
    layout: Layout
    #: Without a summary, a row ends with its record's ID and type.
    summarised: bool

    @cached_property
    def page(self) -> backend.Statement:
        limit, offset = (
            exp.Limit(expression=arguments.SIZE.node),
            exp.Offset(expression=arguments.OFFSET.node),
        )
        order = tree.ordering(self.order)
        return backend.prepare(
            tree.selecting(self.query, self.query.expressions, order=order, limit=limit, offset=offset)
        )

    @cached_property
    def count(self) -> backend.Statement:
        rows = tree.rows_of(tree.subquery(self.query, "hits"))
        return backend.prepare(tree.selecting(rows, [tree.op("count", exp.Star())]))


def plan(
    searched: Searched,
    where: Condition | None,
    having: Condition | None,
    columns: Sequence[Column],
    unshown: Sequence[Column],
) -> Plan:
    sources = Sources(searched)
    outputs = [(column, subjects.read(sources, column)) for column in columns]
    terms, layout = _layout(outputs)
    sorting = [*outputs, *((column, subjects.read(sources, column)) for column in unshown)]
    order = [_sort_key(column, found) for column, found in sorting if column.sort is not Sort.NONE]
    conditions = [_condition(sources, where)] if where else []
    if not any(column.summary for column in columns):
        if having:
            raise NotSimulated("a summary filter in a search that has no summary column")
        terms += [sources.field(Column(name)).value for name in ("internalid", tables.RECORD_TYPE)]
        query = tree.selecting(sources.rows(conditions), _nodes(terms))
        return Plan(query, order + sources.order, layout, summarised=False)
    # Documented: once one column has a summary, every column needs one.
    if plain := next((column for column, _ in sorting if not column.summary), None):
        raise invalid_column(plain.name)
    groups = [term for column, found in outputs if column.summary is Summary.GROUP for term in _terms(found)]
    clauses = {
        "group": exp.Group(expressions=_nodes(groups)) if groups else None,
        "having": exp.Having(this=_condition(sources, having)) if having else None,
    }
    query = tree.selecting(sources.rows(conditions), _nodes(terms), **clauses)
    return Plan(query, [*order, *map(SortKey, groups)], layout, summarised=True)


def _layout(outputs: Sequence[tuple[Column, Reading]]) -> tuple[list[Term], Layout]:
    terms: list[Term] = []
    cells = []
    for column, found in outputs:
        kind, labelled = found.column.field_type, found.column.label is not None
        cells.append(Cell(column, len(terms), found.value.type, kind, labelled, found.column.field))
        terms += _terms(found)
    return terms, Layout(cells)


def _terms(found: Reading) -> list[Term]:
    return [found.value, found.label] if found.label else [found.value]


def _sort_key(column: Column, found: Reading) -> SortKey:
    # Assumed: a select sorts by its text, case is ignored, and empty values sort as the largest.
    term = found.label if found.label and column.name != "internalid" else found.value
    descending = column.sort is Sort.DESC
    folded = Term(tree.op("lower", term.node), term.type) if term.type is ValueType.TEXT else term
    return SortKey(folded, descending, nulls_first=descending)


def _condition(sources: Sources, condition: Condition) -> Node:
    if isinstance(condition, Test):
        return _test(subjects.read(sources, condition.subject, in_filter=True), condition)
    operands = [_condition(sources, operand) for operand in condition.operands]
    if condition.word == "not":
        return tree.op("not_true", *operands)
    return tree.all_of(operands) if condition.word == "and" else tree.any_of(operands)


def _test(found: Reading, test: Test) -> Node:
    if test.comparison == "keyed":
        return tree.one_of(found.expose(indexes.key(test.subject.name)).node, _slots(test, ValueType.TEXT))
    if test.comparison == "holds":
        return holds(found.criterion.node, *_slots(test, ValueType.INTEGER))
    term = converted(found.criterion, test.read_as or found.criterion.type)
    slots = _slots(test, term.type)
    if test.comparison == "empty":
        return tree.is_null(term.node)
    if test.comparison == "in":
        return tree.one_of(term.node, slots)
    if test.comparison in _ORDERINGS:
        return _ORDERINGS[test.comparison](this=term.node, expression=slots[0])
    folded = tree.op("lower", term.node)
    if test.comparison == "is":
        return tree.equal(folded, slots[0])
    if test.comparison == "like":
        return tree.op("like", folded, slots[0], tree.text(checks.ESCAPE))
    position = tree.op("instr", folded, slots[0])
    matches = exp.EQ if test.comparison == "startswith" else exp.GTE
    return matches(this=position, expression=tree.integer(1))


def _slots(test: Test, value_type: ValueType) -> list[Node]:
    return [Slot(value_type, index=index).term.node for index in test.arguments]


def _nodes(terms: Sequence[Term]) -> list[Node]:
    return [term.node for term in terms]
