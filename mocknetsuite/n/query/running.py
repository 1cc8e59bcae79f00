"""Running SuiteQL for a script: its price, and its caps."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mocknetsuite.account.trace import Step
from mocknetsuite.errors import missing_argument
from mocknetsuite.n.query import writing
from mocknetsuite.n.query.parts import Column
from mocknetsuite.n.query.results import PagedData, ResultSet
from mocknetsuite.query import suiteql
from mocknetsuite.records.fields import FieldType
from mocknetsuite.scripting import latency, paging, session
from mocknetsuite.scripting.steps import step

logger = logging.getLogger(__name__)

# Documented: runSuiteQL costs 10 units, and gives 5,000 rows at most.
# Assumed: it drops the rest without an error, and Query.run does the same.
UNITS, MAX_ROWS = 10, 5_000
# Assumed: the paged forms cost the same, and count 100,000 rows at most.
MAX_PAGED_ROWS = 100_000


@dataclass(frozen=True)
class Statement:
    sql: Any
    params: Any
    #: Those of the Query that it was written from.
    columns: Sequence[Column] = ()

    def run(self, call: str) -> ResultSet:
        with step(call, units=UNITS, seconds=latency.SEARCH) as event:
            found = self._first(MAX_ROWS, event)
        return ResultSet(found, self.columns)

    def run_paged(self, call: str, page_size: int) -> PagedData:
        with step(call, units=UNITS, seconds=latency.SEARCH) as event:
            count = len(self._first(MAX_PAGED_ROWS, event).rows)
        return PagedData(count, paging.page_size(page_size), self._page)

    def input_pairs(self) -> Iterator[tuple[int, dict[str, Any]]]:
        # Documented: a SuiteQL row reaches map under its index, with its values in an array and no names.
        # Assumed: the index counts from 1, every row is given, and a Query's rows come in the same way.
        found = self._rows()
        types = list(found.types)
        return enumerate(({"types": types, "values": list(row)} for row in found.rows), 1)

    def _first(self, cap: int, event: Step) -> suiteql.Rows:
        found = self._rows(limit=cap + 1)
        if len(found.rows) > cap:
            event.detail = f"stopped at {cap:,} rows"
            logger.warning("%s %s, and dropped the rest: %.200r", event.call, event.detail, self.sql)
        return replace(found, rows=found.rows[:cap])

    def _page(self, start: int, end: int) -> ResultSet:
        # Assumed: a page costs 10 units and runs the query again, so pages are no snapshot.
        with step("PagedData.fetch", units=UNITS, seconds=latency.SEARCH):
            return ResultSet(self._rows(start, end), self.columns)

    def _rows(self, start: int = 0, limit: int | None = None) -> suiteql.Rows:
        if not self.sql:
            raise missing_argument("query.runSuiteQL", "query")
        role = session.current().identity.role
        found = suiteql.run(self.sql, self.params or (), role=role, start=start, limit=limit, infers=True)
        return _as_columns(found, self.columns) if self.columns else found


def _as_columns(found: suiteql.Rows, columns: Sequence[Column]) -> suiteql.Rows:
    # Assumed: a Query gives a checkbox as true or false, and keeps the case of an alias.
    ticks = [writing.type_of(column) == FieldType.CHECKBOX for column in columns]
    return replace(
        found,
        columns=tuple(column.alias or name for column, name in zip(columns, found.columns, strict=True)),
        types=tuple("BOOLEAN" if tick else name for tick, name in zip(ticks, found.types, strict=True)),
        rows=[
            tuple(value and value == "T" if tick else value for tick, value in zip(ticks, row, strict=True))
            for row in found.rows
        ],
    )
