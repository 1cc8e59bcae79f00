"""Compiling FROM and WHERE: which rows a SELECT reads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.query import catalog, tree
from mocknetsuite.query.refusals import invalid, search_error
from mocknetsuite.query.suiteql import outer_joins
from mocknetsuite.query.suiteql.expressions import condition, is_rownum
from mocknetsuite.query.suiteql.scope import Named, Relation, Scope
from mocknetsuite.query.tree import Node, Slot, SortKey, Term
from mocknetsuite.query.values import ValueType
from mocknetsuite.records import inference, schema

_BOUNDS = (exp.EQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between)


def rows(select: exp.Select, scope: Scope) -> tuple[exp.Select, Scope]:
    """Adds the sources to the scope. The scope that comes back also knows ROWNUM, if the query uses it."""
    first = _add(select.args["from_"].this if select.args.get("from_") else exp.table_("dual"), scope)
    listed = select.args.get("joins") or ()
    joined = [(_add(join.this, scope).source, _join(join, scope)) for join in listed]
    conjuncts = list(_conjuncts(select.args["where"].this)) if select.args.get("where") else []
    marked = list(filter(outer_joins.is_marked, conjuncts))
    _check_syntaxes(listed, marked)
    plain = [each for each in conjuncts if not (_bounds_rownum(each) or outer_joins.is_marked(each))]
    where, leading = [condition(conjunct, scope) for conjunct in plain], first.source
    if marked:
        arranged = outer_joins.arranged(marked, scope)
        (leading, _), *joined = [(source, _marked_join(on, scope)) for source, on in arranged.items()]
    for source, join in joined:
        join.set("this", source.node())
    found = tree.rows_of(leading.node(), *(join for _, join in joined), where=where)
    if not any(is_rownum(node) and node.parent_select is select for node in select.find_all(exp.Column)):
        return found, scope
    return _numbered(found, list(filter(_bounds_rownum, conjuncts)), scope)


def natural_order(scope: Scope) -> list[SortKey]:
    # Assumed: rows that a query does not sort come by the internal IDs of its tables, in their order.
    return [key for named in scope.sources.values() for key in named.source.order]


def _add(node: exp.Expr, scope: Scope) -> Named:
    if isinstance(node, exp.Subquery) and scope.outer:
        named = _derived(scope.outer.subquery(node.this), node, scope)
    elif not (isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier)):
        raise invalid("FROM takes only tables and subqueries")
    elif view := scope.views.get(node.name.lower()):
        definition, defined_in = view
        named = _derived(defined_in.subquery(definition.this), definition, scope)
    else:
        named = _table(node.name.lower(), scope)
    if (alias := node.alias_or_name.lower() or named.source.alias) in scope.sources:
        raise invalid(f"two tables go by the name '{alias}'")
    scope.sources[alias] = named
    return named


def _derived(relation: Relation, node: exp.Expr, scope: Scope) -> Named:
    if names := [name.lower() for name in node.alias_column_names]:
        if not len(names) == len(set(names)) == len(relation.outputs):
            raise invalid(f"the column names of '{node.alias}' do not match its query")
        relation = replace(relation, outputs=dict(zip(names, relation.terms, strict=True)))
    return Named(relation.as_source(scope.compilation.alias()))


def _table(name: str, scope: Scope) -> Named:
    if scope.compilation.infers and name.startswith(schema.CUSTOM_TYPES):
        inference.record_type(name)
    if table := catalog.table(name):
        if source := table.open(scope.compilation.alias(), scope.compilation.granted):
            return Named(source, name)
        # Reported: a table that the role may not view is said not to exist.
        raise search_error(f"Record '{name}' was not found.")
    # Every custom table is known here, and no standard one has anything but letters in its name.
    if name.isalpha() and not name.startswith(schema.CUSTOM_TYPES):
        raise NotSimulated(f"the table {name!r} in SuiteQL")
    # Reported: a table that the account does not have gets "Invalid search type".
    raise SuiteScriptError("SSS_SEARCH_ERROR_OCCURRED", f"Invalid search type: {name}")


def _join(join: exp.Join, scope: Scope) -> exp.Join:
    if join.side == "FULL" or join.kind not in ("", "INNER", "OUTER", "CROSS"):
        raise NotSimulated(f"{join.side or join.kind} JOIN in SuiteQL")
    on = join.args.get("on")
    # Never CROSS JOIN, which forbids SQLite to choose the order of the tables.
    return exp.Join(side=join.side, on=condition(on, scope) if on else exp.true())


def _marked_join(conditions: Sequence[exp.Expr], scope: Scope) -> exp.Join:
    on = tree.all_of([condition(each, scope) for each in conditions])
    return exp.Join(side="LEFT" if conditions else None, on=on)


def _check_syntaxes(joins: Sequence[exp.Join], marked: Sequence[exp.Expr]) -> None:
    # Documented: a query joins its tables in SQL-92's way or in Oracle's, and not in both.
    ansi = [bool(join.kind or join.args.get("on")) for join in joins]
    if any(ansi) and (marked or not all(ansi)):
        raise invalid("it has JOIN beside a comma join or (+)")


def _conjuncts(node: exp.Expr) -> Iterator[exp.Expr]:
    if isinstance(node, exp.Paren):
        yield from _conjuncts(node.this)
    elif isinstance(node, exp.And):
        for operand in node.flatten(unnest=False):
            yield from _conjuncts(operand)
    else:
        yield node


def _bounds_rownum(node: exp.Expr) -> bool:
    if not isinstance(node, _BOUNDS) or node.find(exp.Query):
        return False
    return (
        len(columns := list(node.find_all(exp.Column))) == 1
        and is_rownum(columns[0])
        and columns[0].parent is node
    )


def _numbered(found: exp.Select, bounds: Sequence[exp.Expr], scope: Scope) -> tuple[exp.Select, Scope]:
    # Reported: ROWNUM is given after filtering and before sorting, so with ORDER BY it picks no top rows.
    alias, order = scope.compilation.alias(), tree.ordering(natural_order(scope))
    number = tree.aliased(tree.op("row_number", *([order] if order else [])), name := f"{alias}_rownum")
    numbered = replace(scope, rownum=Term(tree.column(name), ValueType.INTEGER))
    # A row that fails passes its number on to the next, so nothing gets through unless number 1 does.
    first = replace(scope, rownum=Slot(ValueType.INTEGER, 1).term)
    where: list[Node] = [condition(bound, each) for bound in bounds for each in (numbered, first)]
    return tree.rows_of(
        tree.subquery(tree.selecting(found, [exp.Star(), number]), alias), where=where
    ), numbered
