"""Compiling whole queries: what they select, how they group and combine, and their order."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.suiteql import sources
from mocknetsuite.query.suiteql.aggregates import is_aggregate
from mocknetsuite.query.suiteql.conversions import alike
from mocknetsuite.query.suiteql.expressions import condition, value
from mocknetsuite.query.suiteql.scope import Relation, Scope
from mocknetsuite.query.tree import Node, SortKey, Term


def relation(query: exp.Expr, outer: Scope) -> Relation:
    # Assumed: WITH runs, as scripts find that it does, although Oracle's help advises against it.
    for view in query.ctes if isinstance(query, exp.Query) else ():
        outer = replace(outer, views={**outer.views, view.alias.lower(): (view, outer)})
    if isinstance(query, exp.Subquery):
        return relation(query.this, outer)
    if not isinstance(query, exp.Select | exp.SetOperation):
        raise NotSimulated("brackets around a table or a join in SuiteQL")
    found = _select(query, outer.inner()) if isinstance(query, exp.Select) else _combination(query, outer)
    # Reported: OFFSET is accepted and ignored, so the second page is the first one again.
    return found.capped(_limit(query))


def _select(select: exp.Select, scope: Scope) -> Relation:
    rows, scope = sources.rows(select, scope)
    groups = [value(node, scope) for node in _listed(select, "group")]
    scope = replace(scope, aggregates=[], ties=_ties(select, groups, scope))
    outputs = _named(pair for node in select.expressions for pair in _outputs(node, scope))
    selects_aggregate = bool(scope.aggregates)
    clause = select.args.get("having")
    having = condition(clause.this, replace(scope, ties=None)) if clause else None
    order = _order(select, outputs, scope)
    if not (groups or having or scope.aggregates):
        found = Relation(rows, outputs, order + sources.natural_order(scope))
    else:
        found = _grouped(Relation(rows, outputs, order), groups, having, scope)
        found = found if groups or selects_aggregate else _with_aggregate(found)
    if not select.args.get("distinct"):
        return found
    query = found.query()
    return _over(tree.selecting(query, query.expressions, distinct=exp.Distinct()), outputs, order, scope)


def _ties(select: exp.Select, groups: Sequence[Term], scope: Scope) -> list[SortKey]:
    own = (node for node in select.find_all(exp.Anonymous) if node.parent_select is select)
    return (
        list(map(SortKey, groups)) if groups or any(map(is_aggregate, own)) else sources.natural_order(scope)
    )


def _listed(query: exp.Query, clause: str) -> list[exp.Expr]:
    return query.args[clause].expressions if query.args.get(clause) else []


def _outputs(node: exp.Expr, scope: Scope) -> Iterator[tuple[str, Term]]:
    if isinstance(node, exp.Star) or (isinstance(node, exp.Column) and isinstance(node.this, exp.Star)):
        qualifier = node.text("table").lower()
        if qualifier and qualifier not in scope.sources:
            raise scope.unknown(qualifier)
        for named in [scope.sources[qualifier]] if qualifier else scope.sources.values():
            yield from (
                (name, named.source.expose(named.source.columns[name].value)) for name in named.visible
            )
    else:
        name = node.alias_or_name if isinstance(node, exp.Alias | exp.Column) else ""
        yield name.lower(), value(node.unalias(), scope)


def _named(outputs: Iterable[tuple[str, Term]]) -> dict[str, Term]:
    # Documented: the names of a result's columns are in lower case, aliases included.
    # Assumed: expressions without a name are expr1, expr2 and so on, and a name that repeats gets _1, _2.
    found: dict[str, Term] = {}
    unnamed, repeats = itertools.count(1), Counter[str]()
    for given, term in outputs:
        name = stem = given or f"expr{next(unnamed)}"
        while name in found:
            repeats[stem] += 1
            name = f"{stem}_{repeats[stem]}"
        found[name] = term
    if not found:
        raise invalid("it selects nothing")
    return found


def _order(query: exp.Query, outputs: Mapping[str, Term], scope: Scope) -> list[SortKey]:
    # Assumed: as in Oracle, text sorts by code point, and NULL as the largest value.
    return [
        SortKey(_sorted_by(key.this, outputs, scope), bool(key.args.get("desc")), key.args["nulls_first"])
        for key in _listed(query, "order")
    ]


def _sorted_by(node: exp.Expr, outputs: Mapping[str, Term], scope: Scope) -> Term:
    if isinstance(node, exp.Literal) and not node.is_string:
        if not (by_position := {str(n): term for n, term in enumerate(outputs.values(), 1)}.get(node.name)):
            raise invalid(f"there is no column {node.name} to sort by")
        return by_position
    if isinstance(node, exp.Column) and not node.table and node.name.lower() in outputs:
        return outputs[node.name.lower()]
    return value(node, scope)


def _check_grouping(nodes: Sequence[Node], groups: Sequence[Term], scope: Scope) -> None:
    """SQLite would take a column that is neither grouped nor aggregated from any row that it liked."""
    settled = {term.node for term in [*groups, *(scope.aggregates or ())]}
    own = tuple(f"{named.source.alias}_" for named in scope.sources.values())
    own += (scope.rownum.node.name,) if scope.rownum else ()
    for part in (part for node in nodes for part in node.walk(prune=settled.__contains__)):
        if isinstance(part, exp.Column) and part.name.startswith(own) and part not in settled:
            raise invalid("a column is neither grouped nor aggregated")


def _grouped(found: Relation, groups: Sequence[Term], having: Node | None, scope: Scope) -> Relation:
    nodes = [term.node for term in found.terms] + [key.term.node for key in found.order]
    _check_grouping([*nodes, having] if having else nodes, groups, scope)
    group = exp.Group(expressions=[term.node for term in groups]) if groups else None
    rows = tree.selecting(found.rows, [], group=group, having=having and exp.Having(this=having))
    return Relation(rows, found.outputs, [*found.order, *map(SortKey, groups)])


def _with_aggregate(found: Relation) -> Relation:
    """Without GROUP BY, SQLite aggregates only if an aggregate is among what is selected."""
    always = tree.op("count", exp.Star()) >= 0
    outputs = {name: replace(term, node=tree.when(always, term.node)) for name, term in found.outputs.items()}
    return replace(found, outputs=outputs)


def _combination(query: exp.SetOperation, scope: Scope) -> Relation:
    if not (isinstance(query, exp.Union) or query.args["distinct"]):
        raise NotSimulated("INTERSECT ALL and MINUS ALL in SuiteQL")
    sides = [relation(side, scope) for side in _sides(query)]
    if len({len(side.outputs) for side in sides}) > 1:
        raise invalid("the queries that it combines have different numbers of columns")
    columns = [alike(terms) for terms in zip(*(side.terms for side in sides), strict=True)]
    combined: Node
    combined, *others = (
        _operand(side.query([terms[n] for terms in columns])) for n, side in enumerate(sides)
    )
    for other in others:
        combined = type(query)(this=combined, expression=other, distinct=query.args["distinct"])
    types = dict(zip(sides[0].outputs, (terms[0].type for terms in columns), strict=True))
    outputs = {name: Term(tree.column(name), value_type) for name, value_type in types.items()}
    return _over(combined, outputs, _order(query, outputs, scope.inner()), scope)


def _sides(query: exp.SetOperation) -> list[exp.Expr]:
    """A run of one operator as one list, since nesting each pair would soon be too deep for SQLite."""
    left = query.this
    continues = type(left) is type(query) and left.args["distinct"] == query.args["distinct"]
    return [*(_sides(left) if continues else [left]), query.expression]


def _operand(select: exp.Select) -> exp.Select:
    """SQLite takes neither a limit nor brackets on one side of a UNION."""
    return (
        tree.selecting(tree.rows_of(tree.subquery(select, "side")), [exp.Star()])
        if select.args.get("limit")
        else select
    )


def _over(query: Node, outputs: Mapping[str, Term], order: Sequence[SortKey], scope: Scope) -> Relation:
    """The rows of a DISTINCT or a UNION, which have nothing but their own columns to be sorted by."""
    alias = scope.compilation.alias()
    found = {
        name: Term(tree.column(f"c{n}", alias), term.type) for n, (name, term) in enumerate(outputs.items())
    }
    by_node = {term.node: found[name] for name, term in outputs.items()}
    if any(key.term.node not in by_node for key in order):
        raise invalid("it sorts by something that it does not select")
    keys = [replace(key, term=by_node[key.term.node]) for key in order]
    return Relation(tree.rows_of(tree.subquery(query, alias)), found, [*keys, *map(SortKey, found.values())])


def _limit(query: exp.Query) -> int | None:
    if not (limit := query.args.get("limit")):
        return None
    if not (count := limit.args.get("count") or limit.args.get("expression")):
        return 1
    if not (isinstance(count, exp.Literal) and count.name.isdecimal() and len(count.name) < 15):
        raise NotSimulated("TOP or FETCH FIRST with anything but a whole number")
    return int(count.name)
