"""The rows that a search reads: its table, and each join that a filter or a column names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.query import columns, tree
from mocknetsuite.query.search import definition, joins, names, tables
from mocknetsuite.query.suiteql.operands import NULL
from mocknetsuite.query.tables import Column, Source, Table
from mocknetsuite.query.tree import Node, SortKey, Term
from mocknetsuite.records.fields import SEPARATOR, FieldType


@dataclass(frozen=True)
class Reading:
    """A column, and the way to its terms from the outermost SELECT. Only those that are used are selected."""

    column: Column
    expose: Callable[[Term], Term] = lambda term: term
    #: The table that has it, unless it is worked out.
    table: Table | None = None

    @property
    def value(self) -> Term:
        value = self.expose(self.column.value)
        if self.column.field_type == FieldType.CHECKBOX:
            return Term(tree.coalesce(value.node, tree.text("F")), value.type)
        return value

    @property
    def label(self) -> Term | None:
        return self.column.label and self.expose(self.column.label)

    @property
    def criterion(self) -> Term:
        return self.expose(self.column.criterion or self.column.value)


@dataclass(frozen=True)
class Searched:
    """What a search is of, and for whom."""

    table: Table
    #: The permissions that let the role view records.
    granted: frozenset[str]
    #: False for a look-up, to which a transaction is one row.
    lines: bool
    #: An index finds its rows, though SQLite would go by their type if it were left to choose.
    narrowed: bool = False


class Forbidden(Exception):
    """The role may view no type in a table. Its argument is a permission that would do."""


class Sources:
    def __init__(self, searched: Searched) -> None:
        self._searched = searched
        self._main = self._open(searched.table, "t", narrowed=searched.narrowed)
        self._joined: dict[str, tuple[joins.Join, Source]] = {}

    def field(self, wanted: definition.Column, *, in_filter: bool = False) -> Reading:
        table, source = self._searched.table, self._main
        join, name = wanted.join and wanted.join.lower(), wanted.name
        if not join:
            join, name = names.shorthand(table, tables.group(table), name) or (None, name)
        if join:
            try:
                found = joins.find(table, join, self._searched.lines)
            except joins.NoSuchJoin:
                raise _invalid_join(wanted, in_filter) from None
            if found is None:
                return Reading(replace(columns.untyped(name), value=NULL))
            if join not in self._joined:
                self._joined[join] = found, self._open(found.table, f"j{len(self._joined)}")
            table, source = found.table, self._joined[join][1]
        unknown = definition.invalid_filter(name) if in_filter else definition.invalid_column(name)
        return Reading(tables.column(table, name, unknown), source.expose, table)

    @property
    def order(self) -> list[SortKey]:
        """One in which no two rows tie."""
        repeating = [source for _, (join, source) in sorted(self._joined.items()) if join.many]
        return [key for source in (self._main, *repeating) for key in source.order]

    def rows(self, where: Sequence[Node]) -> exp.Select:
        """Ask for these last, once every join has been named."""
        # Assumed: a record with nothing to join stays, with those fields empty. One that meets several rows
        # is repeated for each, even if only a filter names the join.
        joined = []
        for join, source in self._joined.values():
            on = tree.all_of([self._match(own, source, theirs) for own, theirs in join.on])
            if not join.indexed:
                source.probed.update(theirs for _, theirs in join.on)
            joined.append(exp.Join(this=source.node(), side="LEFT", on=on))
        return tree.rows_of(self._main.node(), *joined, where=where)

    def _match(self, own: Column, source: Source, theirs: Column) -> Node:
        left, right = self._main.expose(own.value).node, theirs.value
        if theirs.field_type == FieldType.MULTISELECT:
            return holds(source.expose(right).node, left)
        if own.field_type == FieldType.MULTISELECT:
            return holds(left, source.expose(right).node)
        if isinstance(right.node, exp.Case):
            # SQLite builds no index on a column whose type it does not know.
            right = Term(tree.op("stored_integer", right.node), right.type)
        return tree.equal(left, source.expose(right).node)

    def _open(self, table: Table, alias: str, *, narrowed: bool = False) -> Source:
        if (source := table.open(alias, self._searched.granted, narrowed=narrowed)) is None:
            raise Forbidden(min(table.permissions.values()))
        return source


def holds(multiple_select: Node, record_id: Node) -> Node:
    among, sought = (
        tree.op("concat", tree.text(SEPARATOR), node, tree.text(SEPARATOR))
        for node in (multiple_select, tree.op("integer_text", record_id))
    )
    return tree.all_of([tree.op("not", tree.is_null(multiple_select)), tree.op("instr", among, sought) > 0])


def _invalid_join(wanted: definition.Column, in_filter: bool) -> SuiteScriptError:
    # Assumed: a join that does not exist gets SSS_INVALID_SRCH_FILTER_JOIN or SSS_INVALID_SRCH_COLUMN_JOIN.
    kind = "Filter" if in_filter else "Column"
    return SuiteScriptError(
        f"SSS_INVALID_SRCH_{kind.upper()}_JOIN",
        f"An nlobjSearch{kind} contains an invalid join ID, or is not in proper syntax: {wanted.spelled}.",
    )
