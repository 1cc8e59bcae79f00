"""From a search's shape to its statements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlglot import exp

from mocknetsuite.query import backend, tree
from mocknetsuite.query.search import tables
from mocknetsuite.query.search.definition import Column, Sort, Summary, invalid_column
from mocknetsuite.query.search.operators import Condition, Test
from mocknetsuite.query.search.results import Cell
from mocknetsuite.query.suiteql.conversions import converted
from mocknetsuite.query.tables import Source, Table
from mocknetsuite.query.tree import Node, Slot, SortKey, Term
from mocknetsuite.query.values import ValueType
from mocknetsuite.records.fields import SEPARATOR, Field, FieldType

#: A page's size and offset follow the filters' arguments.
_SIZE, _OFFSET = (Slot(ValueType.INTEGER, index=index).term.node for index in (-2, -1))
_ORDERINGS = {"<": exp.LT, "<=": exp.LTE, ">": exp.GT, ">=": exp.GTE}


@dataclass(frozen=True)
class Plan:
    query: exp.Select
    order: Sequence[SortKey]
    cells: Mapping[str, Cell]
    #: Without a summary, a row ends with its record's ID and type.
    summarised: bool

    @cached_property
    def page(self) -> backend.Statement:
        window = {"limit": exp.Limit(expression=_SIZE), "offset": exp.Offset(expression=_OFFSET)}
        return backend.prepare(
            tree.selecting(self.query, self.query.expressions, order=tree.ordering(self.order), **window)
        )

    @cached_property
    def count(self) -> backend.Statement:
        rows = tree.rows_of(tree.subquery(self.query, "hits"))
        return backend.prepare(tree.selecting(rows, [tree.op("count", exp.Star())]))


@dataclass(frozen=True)
class _Output:
    column: Column
    field_type: FieldType | None
    value: Term
    label: Term | None = None
    field: Field | None = None

    @property
    def terms(self) -> list[Term]:
        return [self.value, self.label] if self.label else [self.value]

    @property
    def sort_key(self) -> SortKey:
        # Assumed: a select sorts by its text, case is ignored, and empty values sort as the largest.
        term = self.label if self.label and self.column.name != "internalid" else self.value
        descending = self.column.sort is Sort.DESC
        folded = Term(tree.op("lower", term.node), term.type) if term.type is ValueType.TEXT else term
        return SortKey(folded, descending, nulls_first=descending)


def plan(
    table: Table, condition: Condition | None, columns: Sequence[Column], granted: frozenset[str]
) -> Plan:
    source = table.open("t", granted)
    assert source
    outputs = [_output(table, source, column) for column in columns]
    terms, cells = _layout(outputs)
    rows = tree.rows_of(source.node(), where=[_condition(source, condition)] if condition else [])
    order = [output.sort_key for output in outputs if output.column.sort is not Sort.NONE]
    if not any(column.summary for column in columns):
        terms += [source.expose(table.columns[name].value) for name in ("internalid", tables.RECORD_TYPE)]
        return Plan(tree.selecting(rows, _nodes(terms)), order + source.order, cells, summarised=False)
    # Reported: once one column has a summary, every column needs one.
    if plain := next((column for column in columns if not column.summary), None):
        raise invalid_column(plain.name)
    groups = [term for output in outputs if output.column.summary is Summary.GROUP for term in output.terms]
    query = tree.selecting(
        rows, _nodes(terms), group=exp.Group(expressions=_nodes(groups)) if groups else None
    )
    return Plan(query, [*order, *map(SortKey, groups)], cells, summarised=True)


def _layout(outputs: Sequence[_Output]) -> tuple[list[Term], dict[str, Cell]]:
    terms: list[Term] = []
    cells = {}
    for output in outputs:
        labelled, grouped = output.label is not None, output.column.summary is Summary.GROUP
        cell = Cell(len(terms), output.value.type, output.field_type, labelled, grouped, output.field)
        cells[output.column.key] = cell
        terms += output.terms
    return terms, cells


def _output(table: Table, source: Source, column: Column) -> _Output:
    found = tables.column(table, column.name, invalid_column(column.name))
    value, label = source.expose(found.value), found.label and source.expose(found.label)
    if found.field_type == FieldType.CHECKBOX:
        value = Term(tree.coalesce(value.node, tree.text("F")), value.type)
    if column.summary in (None, Summary.GROUP):
        return _Output(column, found.field_type, value, label, found.field)
    if column.summary is Summary.COUNT:
        # Assumed: COUNT counts distinct values.
        count = tree.op("count", exp.Distinct(expressions=[value.node]))
        return _Output(column, FieldType.INTEGER, Term(count, ValueType.INTEGER))
    if column.summary in (Summary.MIN, Summary.MAX):
        # Assumed: MIN and MAX of a select, internalid apart, go by its text and give that.
        term = label if label and column.name != "internalid" else value
        extreme = Term(tree.op(column.summary.lower(), term.comparable), term.type)
        return _Output(column, found.field_type, extreme, field=found.field)
    if found.guessed and found.field_type in (FieldType.UNTYPED, FieldType.TEXT):
        value = converted(value, ValueType.NUMBER)
    if label or not value.type.numeric:
        raise invalid_column(column.name)
    total = tree.op("sum", value.node)
    node = total if column.summary is Summary.SUM else tree.op("divide", total, tree.op("count", value.node))
    return _Output(column, found.field_type, Term(node, ValueType.NUMBER), field=found.field)


def _condition(source: Source, condition: Condition) -> Node:
    if isinstance(condition, Test):
        return _test(source, condition)
    operands = [_condition(source, operand) for operand in condition.operands]
    if condition.word == "not":
        return tree.op("not_true", *operands)
    return tree.all_of(operands) if condition.word == "and" else tree.any_of(operands)


def _test(source: Source, test: Test) -> Node:
    column = source.columns[test.name]
    term = source.expose(column.criterion or column.value)
    term = converted(term, test.read_as or term.type)
    slots = [Slot(term.type, index=index).term.node for index in test.arguments]
    if test.comparison == "empty":
        return tree.is_null(term.node)
    if test.comparison == "in":
        return tree.one_of(term.node, slots)
    if test.comparison in _ORDERINGS:
        return _ORDERINGS[test.comparison](this=term.node, expression=slots[0])
    if test.comparison == "holds":
        among = tree.op("concat", tree.text(SEPARATOR), term.node, tree.text(SEPARATOR))
        return tree.op("instr", among, slots[0]) > 0
    folded = tree.op("lower", term.node)
    if test.comparison == "is":
        return tree.equal(folded, slots[0])
    position = tree.op("instr", folded, slots[0])
    matches = exp.EQ if test.comparison == "startswith" else exp.GTE
    return matches(this=position, expression=tree.integer(1))


def _nodes(terms: Sequence[Term]) -> list[Node]:
    return [term.node for term in terms]
