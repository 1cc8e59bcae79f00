"""Running a search as a role, with its plan cached by shape."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection

from mocknetsuite.account import revision
from mocknetsuite.account.roles import Level, Role
from mocknetsuite.errors import NotSimulated
from mocknetsuite.query.search import guesses, operators, plans, tables
from mocknetsuite.query.search.definition import Column, Expression, flattened
from mocknetsuite.query.search.results import Hit
from mocknetsuite.query.tables import Table

_ALL_ROWS = 10**12


@dataclass(frozen=True)
class Prepared:
    plan: plans.Plan
    arguments: Sequence[Any]

    def count(self) -> int:
        return int(self.plan.count.fetch(self.arguments)[0][0])

    def fetch(self, start: int = 0, size: int = _ALL_ROWS) -> list[Hit]:
        rows, cells = self.plan.page.fetch([*self.arguments, size, start]), self.plan.cells
        if self.plan.summarised:
            # Reported: a summary row has no record type, and its ID is its number, counted from 1.
            return [Hit(str(number), None, row, cells) for number, row in enumerate(rows, start + 1)]
        return [Hit(str(row[-2]), row[-1], row, cells) for row in rows]


@revision.pinned()
def prepare(
    search_type: str, filters: Expression, columns: Sequence[Column], role: Role, *, lines: bool = True
) -> Prepared:
    """Relative dates are worked out here, so prepare a search each time that it runs."""
    for each in [*columns, *(given.subject for given in flattened(filters))]:
        if each.join or each.formula or each.function:
            raise NotSimulated(f"joins, formulas and functions in a search ({each.spelled})")
    if any(given.summary for given in flattened(filters)):
        raise NotSimulated("a summary filter")
    revision.refresh()
    guesses.infer(search_type, filters, columns)
    table = tables.table(search_type, lines=lines)
    arguments: list[Any] = []
    condition = operators.condition(table, filters, arguments)
    return Prepared(
        _plan(connection.vendor, table, condition, tuple(columns), _granted(table, role)), arguments
    )


def _granted(table: Table, role: Role) -> frozenset[str]:
    # Assumed: a search of several types leaves out those that the role may not view, and fails if all are.
    needed = table.permissions.values()
    if not (granted := frozenset(name for name in needed if role.level(name) >= Level.VIEW)):
        role.require(min(needed), Level.VIEW)
    return granted


# Tables are made anew for each customization, so they key the cache on that too.
@functools.lru_cache(maxsize=256)
def _plan(
    vendor: str,
    table: Table,
    condition: operators.Condition | None,
    columns: tuple[Column, ...],
    granted: frozenset[str],
) -> plans.Plan:
    return plans.plan(table, condition, columns, granted)
