"""Running a search as a role, with its plan cached by shape."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from mocknetsuite import db
from mocknetsuite.account import revision
from mocknetsuite.account.roles import SYSTEM_USER, Level, Role
from mocknetsuite.query import catalog
from mocknetsuite.query.search import arguments, guesses, indexes, operators, plans, tables
from mocknetsuite.query.search.definition import Column, Expression, Filter, Junction
from mocknetsuite.query.search.results import Hit
from mocknetsuite.query.search.sources import Forbidden, Searched

_ALL_ROWS = 10**12
_NO_FILTERS = Junction[Filter]("and", ())
_BY_ID = operators.Test(Column("internalid"), "in", range(1))


@dataclass(frozen=True)
class Prepared:
    plan: plans.Plan
    arguments: Sequence[Any]
    user: int
    ignored: Sequence[Filter]

    def count(self) -> int:
        return int(self.plan.count.fetch(self._arguments(0, _ALL_ROWS))[0][0])

    def fetch(self, start: int = 0, size: int = _ALL_ROWS) -> list[Hit]:
        rows, layout = self.plan.page.fetch(self._arguments(start, size)), self.plan.layout
        if self.plan.summarised:
            # Reported: a summary row has no record type, and its ID is its number, counted from 1.
            return [Hit(str(number), None, row, layout) for number, row in enumerate(rows, start + 1)]
        return [Hit(str(row[-2]), row[-1], row, layout) for row in rows]

    def _arguments(self, start: int, size: int) -> list[Any]:
        return [*self.arguments, *arguments.trailing(self.user, size, start)]


@revision.pinned()
def prepare(
    search_type: str,
    filters: Expression,
    columns: Sequence[Column],
    role: Role,
    *,
    user: int = SYSTEM_USER,
    order: Sequence[Column] = (),
) -> Prepared:
    """Relative dates are worked out here, so prepare a search each time that it runs.

    `order` holds further columns to sort by, which the results do not show.
    """
    revision.refresh()
    guesses.infer(search_type, filters, [*columns, *order])
    searched = Searched(tables.table(search_type), catalog.granted(role), lines=True)
    reader = operators.Reader(searched, user)
    with _refusing(role):
        where, having = reader.conditions(filters)
        narrowed = [indexes.look_up(searched.table, name) for name in sorted(reader.looked_up)]
        if any(narrowed):
            searched = replace(searched, narrowed=True)
        plan = _plan(db.database().vendor, searched, where, having, tuple(columns), tuple(order))
    return Prepared(plan, reader.arguments, user, reader.ignored)


@revision.pinned()
def look_up(search_type: str, record_id: int, columns: tuple[Column, ...], role: Role, user: int) -> Prepared:
    """A search for one record, to which a transaction is one row."""
    revision.refresh()
    guesses.infer(search_type, _NO_FILTERS, columns)
    searched = Searched(tables.table(search_type, lines=False), catalog.granted(role), lines=False)
    with _refusing(role):
        plan = _plan(db.database().vendor, searched, _BY_ID, None, columns, ())
    return Prepared(plan, [record_id], user, ())


@contextmanager
def _refusing(role: Role) -> Iterator[None]:
    try:
        yield
    except Forbidden as refusal:
        # Assumed: a search or a join leaves out the types that the role may not view, and fails if all are.
        role.require(refusal.args[0], Level.VIEW)
        raise


# Tables are made anew for each customization, so they key the cache on that too.
@functools.lru_cache(maxsize=256)
def _plan(
    vendor: str,
    searched: Searched,
    where: operators.Condition | None,
    having: operators.Condition | None,
    columns: tuple[Column, ...],
    order: tuple[Column, ...],
) -> plans.Plan:
    return plans.plan(searched, where, having, columns, order)
