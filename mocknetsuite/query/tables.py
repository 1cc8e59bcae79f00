"""Tables as a search or a query sees them, and the use of one in a statement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import models
from sqlglot import exp

from mocknetsuite.query import tree
from mocknetsuite.query.tree import Node, SortKey, Term
from mocknetsuite.query.values import ValueType
from mocknetsuite.records.fields import Field, FieldType

_VALUE_TYPES = {
    FieldType.INTEGER: ValueType.INTEGER,
    FieldType.SELECT: ValueType.INTEGER,
    FieldType.FLOAT: ValueType.NUMBER,
    FieldType.CURRENCY: ValueType.NUMBER,
    FieldType.PERCENT: ValueType.NUMBER,
    FieldType.UNTYPED: ValueType.NULL,
    FieldType.DATE: ValueType.DATE,
    FieldType.DATETIMETZ: ValueType.MOMENT,
}


def value_type(field_type: FieldType) -> ValueType:
    return _VALUE_TYPES.get(field_type, ValueType.TEXT)


@dataclass(frozen=True, eq=False)
class Column:
    value: Term
    #: None for the column of a subquery.
    field_type: FieldType | None = None
    #: A select's display text.
    label: Term | None = None
    #: What a filter compares, where that is not the value: SalesOrd:B, for the status B.
    criterion: Term | None = None
    #: The field behind it, if there is just one.
    field: Field | None = None

    @property
    def guessed(self) -> bool:
        return bool(self.field and self.field.guessed)

    @classmethod
    def of(
        cls, field_type: FieldType, node: Node, label: Node | None = None, criterion: Node | None = None
    ) -> "Column":
        value = Term(node, value_type(field_type))
        shown, compared = (
            None if text is None else Term(text, ValueType.TEXT) for text in (label, criterion)
        )
        return cls(value, field_type, shown, compared)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    rows: exp.Select
    columns: Mapping[str, Column]
    #: The columns that tell rows apart, and order them when nothing else does. An index leads with the first.
    key: tuple[str, ...]
    #: The permission that each type of row needs, and the node that holds a row's type if there is one.
    permissions: Mapping[str, str] = field(default_factory=dict)
    row_type: Node | None = None

    def open(self, alias: str, granted: frozenset[str], *, narrowed: bool = False) -> "Source | None":
        """The rows that the permissions allow, or None if they allow no type of row.

        `narrowed` says that there is a better index to find them by than the one on their type.
        """
        allowed = [type_id for type_id, permission in self.permissions.items() if permission in granted]
        if self.permissions and not allowed:
            return None
        rows = self.rows.copy()
        if self.row_type:
            # For a whole group, the index on type would only tempt SQLite to scan it inside a join.
            row_type = tree.op("unindexed", self.row_type) if narrowed or len(allowed) > 1 else self.row_type
            rows.where(tree.op("common", tree.one_of(row_type, map(tree.text, allowed))), copy=False)
        return Source(alias, rows, self.columns, [SortKey(self.columns[name].value) for name in self.key])


class Source:
    """A table or a subquery in a FROM clause. It selects only what the statement asks it for.

    Its columns are named after its alias, so they are unique in the statement and need no qualifying.
    """

    def __init__(
        self, alias: str, rows: exp.Select, columns: Mapping[str, Column], order: Sequence[SortKey]
    ) -> None:
        self.alias = alias
        self.columns = columns
        #: The columns by which rows are looked up for the rows of another source.
        self.probed: set[Column] = set()
        self._select = tree.selecting(rows, [])
        self._exposed: dict[Term, Term] = {}
        self._leading = order[0].term if order else None
        self.order = [replace(key, term=self.expose(key.term)) for key in order]

    def expose(self, term: Term) -> Term:
        """One of the terms of its columns, as the statement around it refers to that."""
        if term not in self._exposed:
            name = f"{self.alias}_{len(self._exposed)}"
            self._select.append("expressions", tree.aliased(term.node, name))
            self._exposed[term] = Term(tree.column(name), term.type)
        return self._exposed[term]

    def node(self) -> Node:
        scanned = self.probed and not any(column.value is self._leading for column in self.probed)
        return tree.subquery(tree.op("indexed", self._select) if scanned else self._select, self.alias)


def stored_in(model: type[models.Model], alias: str) -> Node:
    return exp.table_(model._meta.db_table, alias=alias, quoted=True)
