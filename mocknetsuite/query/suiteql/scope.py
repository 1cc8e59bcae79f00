"""What the names in a query stand for, and what a query compiles to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.query import catalog, columns, transactions, tree
from mocknetsuite.query.refusals import invalid, search_error, too_complex
from mocknetsuite.query.tables import Column, Source
from mocknetsuite.query.tree import SortKey, Term
from mocknetsuite.query.values import ValueType
from mocknetsuite.records import inference
from mocknetsuite.records.fields import CUSTOM_PREFIXES

#: Tables and subqueries in one statement, with a WITH query counted at each use.
MAX_SOURCES = 100
_BEFORE_ORDER = (exp.Where, exp.Group, exp.Having)


@dataclass(frozen=True)
class Relation:
    """A compiled query."""

    rows: exp.Select
    outputs: Mapping[str, Term]
    #: A total order, which begins with the one that the query asked for.
    order: Sequence[SortKey]
    limit: int | None = None

    @property
    def terms(self) -> list[Term]:
        return list(self.outputs.values())

    def capped(self, limit: int | None) -> "Relation":
        return replace(self, limit=min((n for n in (self.limit, limit) if n is not None), default=None))

    def query(self, terms: Sequence[Term] = (), *, ordered: bool = False) -> exp.Select:
        """Selects its outputs, or those terms in their place, as c0, c1 and so on."""
        nodes = [tree.aliased(term.node, f"c{index}") for index, term in enumerate(terms or self.terms)]
        if self.limit is None:
            return tree.selecting(self.rows, nodes, order=tree.ordering(self.order) if ordered else None)
        limit = exp.Limit(expression=tree.integer(self.limit))
        return tree.selecting(self.rows, nodes, order=tree.ordering(self.order), limit=limit)

    def as_source(self, alias: str) -> Source:
        source = Source(
            alias, self.query(), {name: Column(term) for name, term in self.outputs.items()}, self.order
        )
        # Leaving out an aggregate would change how many rows there are.
        for term in self.terms:
            source.expose(term)
        return source


@dataclass
class Compilation:
    """What all the scopes of one statement share."""

    parameters: Sequence[ValueType]
    granted: frozenset[str]
    #: Compiles a subquery. Queries hold expressions and expressions hold queries, so one is passed in.
    relation: "Callable[[exp.Expr, Scope], Relation]"
    infers: bool = False
    sources: int = 0
    #: The columns that were inferred after their tables were opened, by table and name.
    inferred: dict[tuple[str, str], Column] = field(default_factory=dict)

    def infer(self, name: str, searched: "Sequence[Named]") -> tuple[Source, Column] | None:
        known = [named for named in searched if (named.table, name) in self.inferred]
        takers = known or [
            each for each in searched if inference.takers(catalog.owners(each.table, name), name)
        ]
        if not takers:
            return None
        table = takers[0].table
        # If several tables could have it, it is empty whichever does, and none is given it on a guess.
        if all(named.table == table for named in takers) and not known:
            inference.field(catalog.owners(table, name), name)
        return takers[0].source, self.inferred.setdefault((table, name), columns.untyped(name))

    def alias(self) -> str:
        self.sources += 1
        if self.sources > MAX_SOURCES:
            raise too_complex()
        return f"t{self.sources}"


@dataclass(frozen=True)
class Named:
    """A source under the name that the query gave it. `table` is empty for a subquery."""

    source: Source
    table: str = ""

    @property
    def visible(self) -> list[str]:
        hidden = transactions.NOT_EXPOSED.get(self.table, ())
        return [name for name in self.source.columns if name not in hidden]


@dataclass(frozen=True)
class Scope:
    compilation: Compilation
    outer: "Scope | None" = None
    sources: dict[str, Named] = field(default_factory=dict)
    #: Each WITH query, with the scope in which it was defined.
    views: "Mapping[str, tuple[exp.CTE, Scope]]" = field(default_factory=dict)
    #: The aggregates found so far. None where there may be none.
    aggregates: list[Term] | None = None
    rownum: Term | None = None
    #: The order of rows that tie in an OVER. None where there may be no OVER.
    ties: Sequence[SortKey] | None = None

    def inner(self) -> "Scope":
        return Scope(self.compilation, self, views=self.views)

    def subquery(self, query: exp.Expr) -> Relation:
        return self.compilation.relation(query, self)

    def resolve(self, reference: exp.Column) -> tuple[Source, Column]:
        qualifier, name = reference.table.lower(), reference.name.lower()
        searched: list[Named] = []
        scope: Scope | None = self
        while scope and not (qualifier and searched):
            candidates = [named for alias, named in scope.sources.items() if qualifier in ("", alias)]
            if len(found := [named for named in candidates if name in named.visible]) > 1:
                raise invalid(f"more than one table has the column '{name}'")
            if found:
                return found[0].source, found[0].source.columns[name]
            searched, scope = searched + candidates, scope.outer
        if self.compilation.infers and (inferred := self.compilation.infer(name, searched)):
            return inferred
        if not qualifier and _is_early_alias(reference):
            raise self.unknown(name)
        raise self.unknown(name if searched else qualifier or name, searched)

    def unknown(self, name: str, searched: Sequence[Named] = ()) -> SuiteScriptError:
        tables = [named.table for named in searched if named.table not in ("", "dual")]
        for table in tables:
            if name in transactions.NOT_EXPOSED.get(table, ()):
                return search_error(f"Field '{name}' for record '{table}' was not found. Reason: NOT_EXPOSED")
        # Every custom field is known here, but NetSuite has many more standard ones.
        if tables and not name.startswith(CUSTOM_PREFIXES):
            return NotSimulated(f"a column {name!r} in {' or '.join(tables)}")
        # Reported: an unknown name gets "Unknown identifier", with the tables that the query does have.
        available = ", ".join(f"{alias}={named.table or alias}" for alias, named in self.sources.items())
        return search_error(f"Unknown identifier '{name}'. Available identifiers are: {{{available}}}")


def _is_early_alias(reference: exp.Column) -> bool:
    # Assumed: as in Oracle, only ORDER BY knows the names that its own query gives to columns.
    select, name = reference.parent_select, reference.name.lower()
    if not select or not isinstance(reference.find_ancestor(*_BEFORE_ORDER, exp.Select), _BEFORE_ORDER):
        return False
    return any(each.alias.lower() == name != each.unalias().name.lower() for each in select.expressions)
