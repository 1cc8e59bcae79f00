"""Oracle's outer joins, where (+) marks the columns of the table that may have no row."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.suiteql.expressions import is_rownum
from mocknetsuite.query.suiteql.scope import Scope
from mocknetsuite.query.tables import Source


def is_marked(condition: exp.Expr) -> bool:
    return bool(_columns(condition, marked=True))


def arranged(conditions: Sequence[exp.Expr], scope: Scope) -> dict[Source, list[exp.Expr]]:
    """The sources in an order in which they can be joined, each with its marked conditions."""
    own = [named.source for named in scope.sources.values()]
    joined_on: dict[Source, list[exp.Expr]] = {source: [] for source in own}
    after: dict[Source, list[Source]] = {source: [] for source in own}
    for condition in conditions:
        optional, *others = _sources(condition, scope, marked=True)
        if others or optional not in own or condition.find(exp.Or, exp.Query):
            raise invalid("(+) marks one table of its own query, in a condition with no OR and no subquery")
        required = list(filter(_sources(condition, scope, marked=False).__contains__, own))
        # Documented: SuiteQL has no right outer join with (+), as in a.id(+) = b.id.
        if required and isinstance(condition, exp.EQ) and is_marked(condition.this):
            raise invalid("(+) is on the left of a join's condition, which makes a right outer join")
        joined_on[optional].append(condition)
        after[optional] += required
    if any(joined_on[source] and not after[source] for source in own):
        raise NotSimulated("(+) on a table that no (+) joins to another")
    try:
        return {source: joined_on[source] for source in TopologicalSorter(after).static_order()}
    except CycleError:
        raise invalid("tables are outer-joined to each other") from None


def _sources(condition: exp.Expr, scope: Scope, *, marked: bool) -> set[Source]:
    return {scope.resolve(column)[0] for column in _columns(condition, marked=marked)}


def _columns(condition: exp.Expr, *, marked: bool) -> list[exp.Column]:
    return [
        node
        for node in condition.walk(prune=lambda node: isinstance(node, exp.Query))
        if isinstance(node, exp.Column) and bool(node.args.get("join_mark")) is marked and not is_rownum(node)
    ]
