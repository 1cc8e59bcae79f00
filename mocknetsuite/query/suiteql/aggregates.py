"""Functions of many rows: over a group, or with OVER."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlglot import exp

from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import tree
from mocknetsuite.query.refusals import invalid
from mocknetsuite.query.suiteql import functions
from mocknetsuite.query.suiteql.conversions import like_the_first
from mocknetsuite.query.suiteql.operands import INTEGER, NULL, NUMBER, ONE, number, whole
from mocknetsuite.query.suiteql.scope import Scope
from mocknetsuite.query.tree import Node, SortKey, Term

#: Compiles an operand. Expressions hold aggregates and aggregates hold expressions, so it is passed in.
Compile = Callable[[exp.Expr, Scope], Term]
#: Applies one of the database's own aggregates to an operand.
Apply = Callable[[str, Node], Node]

_BASIC = ("count", "sum", "avg", "min", "max")
_STATISTICS = ("median", "stddev", "variance")
_RANKS = ("row_number", "rank", "dense_rank")


def is_aggregate(node: exp.Expr) -> bool:
    if not isinstance(node, exp.Anonymous) or (
        isinstance(node.parent, exp.Window) and node.arg_key == "this"
    ):
        return False
    return node.name.lower() in (*_BASIC, *_STATISTICS)


def aggregate(call: exp.Expr, scope: Scope, value: Compile) -> Term:
    if scope.aggregates is None:
        if is_aggregate(call.find_ancestor(exp.Anonymous, exp.Select) or exp.Null()):
            raise NotSimulated("an aggregate of an aggregate in SuiteQL")
        raise invalid(f"{call.name.upper()} is misplaced")
    scope.aggregates.append(
        found := _aggregated(call, replace(scope, aggregates=None, ties=None), value, tree.op)
    )
    return found


def window(node: exp.Window, scope: Scope, value: Compile) -> Term:
    call, inner = node.this, replace(scope, ties=None)
    name = call.name.lower() if isinstance(call, exp.Anonymous) else call.key
    if scope.ties is None:
        raise invalid("OVER is misplaced")
    if name not in (*_BASIC, *_RANKS, "lag", "lead", "first_value") or call.find(exp.Distinct):
        raise NotSimulated(f"{call.sql('oracle')} with OVER in SuiteQL")
    keys = node.args["order"].expressions if node.args.get("order") else []
    order = [
        SortKey(value(key.this, inner), bool(key.args.get("desc")), key.args["nulls_first"]) for key in keys
    ]
    frame = node.args.get("spec") and _frame(node.args["spec"])
    if not order and (frame or name not in (*_BASIC, "first_value")):
        raise invalid(f"{name.upper()} has no ORDER BY in its OVER")
    if name in ("row_number", "lag", "lead", "first_value") or (frame and frame.args["kind"] == "ROWS"):
        # Assumed: rows that tie in an OVER come in the order of a query that does not sort.
        order += scope.ties
    partition = [value(each, inner).node for each in node.args.get("partition_by") or ()]

    def over(function: str, *operands: Node) -> Node:
        applied = tree.op(f"{function}_over", *operands)
        found = exp.Window(this=applied, partition_by=partition, order=tree.ordering(order), spec=frame)
        return tree.op("rounded", found) if function == "sum" else found

    if name in _BASIC:
        return _aggregated(call, inner, value, over)
    return _positional(name, [value(each, inner) for each in call.expressions], over)


def _aggregated(call: exp.Expr, scope: Scope, value: Compile, apply: Apply) -> Term:
    name, arguments = call.name.lower(), call.expressions
    if distinct := len(arguments) == 1 and isinstance(arguments[0], exp.Distinct):
        arguments = arguments[0].expressions
    if len(arguments) != 1 or (distinct and name == "median"):
        raise invalid(f"{name.upper()} takes exactly one value")
    if name == "count" and isinstance(arguments[0], exp.Star) and not distinct:
        return Term(apply(name, exp.Star()), INTEGER)
    term = value(arguments[0], scope)
    if name in ("min", "max"):
        return Term(apply(name, term.comparable), term.type)
    node = term.node if name == "count" else number(term)
    operand = exp.Distinct(expressions=[node]) if distinct else node
    if name == "avg":
        return functions.divide(Term(apply("sum", operand), NUMBER), Term(apply("count", operand), INTEGER))
    if name == "stddev":
        return Term(tree.op("sqrt", apply("variance", operand)), NUMBER)
    return Term(apply(name, operand), INTEGER if name == "count" else NUMBER)


def _positional(name: str, arguments: Sequence[Term], over: Callable[..., Node]) -> Term:
    def neighbour(term: Term, distance: Term = ONE, default: Term = NULL) -> Term:
        if not distance.slot or distance.slot.value is None or not distance.type.numeric:
            raise NotSimulated(f"{name.upper()} by anything but a literal number of rows")
        term, default = like_the_first([term, default])
        return Term(over(name, term.node, whole(distance), default.node), term.type)

    def first(term: Term) -> Term:
        return Term(over(name, term.node), term.type)

    if name in _RANKS:
        return functions.applied(name.upper(), lambda: Term(over(name), INTEGER), arguments)
    return functions.applied(name.upper(), first if name == "first_value" else neighbour, arguments)


def _frame(spec: exp.WindowSpec) -> exp.WindowSpec:
    """Only one that holds its own row, since Python's sqlite3 cannot give the value of an empty one."""
    kind, parts = spec.text("kind").upper(), dict[str, str]()
    for edge, side in (("start", "PRECEDING"), ("end", "FOLLOWING")):
        bound = spec.text(edge).upper() if spec.args.get(edge) else "CURRENT ROW"
        counted = kind == "ROWS" and bound.isascii() and bound.isdecimal() and len(bound) < 10
        if (counted or bound == "UNBOUNDED") and spec.text(f"{edge}_side").upper() == side:
            parts |= {edge: bound, f"{edge}_side": side}
        elif bound == "CURRENT ROW" and kind in ("ROWS", "RANGE"):
            parts[edge] = bound
        else:
            raise NotSimulated(f"the window {spec.sql('oracle')} in SuiteQL")
    return exp.WindowSpec(kind=kind, **parts)
