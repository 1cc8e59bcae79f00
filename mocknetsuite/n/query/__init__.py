"""N/query."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from mocknetsuite.errors import missing_argument
from mocknetsuite.n.query.results import PagedData as PagedData
from mocknetsuite.n.query.results import Result as Result
from mocknetsuite.n.query.results import ResultSet as ResultSet
from mocknetsuite.query import catalog, suiteql, tree
from mocknetsuite.query.columns import RECORD, blank_text, physical
from mocknetsuite.query.tables import Column
from mocknetsuite.records.fields import FieldType
from mocknetsuite.scripting import inputs, latency, paging, session
from mocknetsuite.scripting.models import Deployment, LogEntry, LogLevel, Script
from mocknetsuite.scripting.steps import api, step

# Documented: runSuiteQL costs 10 units, and gives 5,000 rows at most.
# Assumed: it drops the rest without an error.
UNITS, MAX_ROWS = 10, 5_000
# Assumed: runSuiteQLPaged costs the same, and counts 100,000 rows at most.
MAX_PAGED_ROWS = 100_000


@api
def run_suiteql(query: str, params: Sequence[Any] = ()) -> ResultSet:
    with step("query.runSuiteQL", units=UNITS, seconds=latency.SEARCH) as event:
        found = _run(query, params, limit=MAX_ROWS)
        if len(found.rows) == MAX_ROWS:
            event.detail = f"stopped at {MAX_ROWS:,} rows"
    return ResultSet(found)


@api
def run_suiteql_paged(query: str, params: Sequence[Any] = (), page_size: int = paging.PAGE_SIZE) -> PagedData:
    def fetch(start: int, end: int) -> suiteql.Rows:
        # Assumed: a page costs 10 units and runs the query again, so pages are no snapshot.
        with step("PagedData.fetch", units=UNITS, seconds=latency.SEARCH):
            found = _run(query, params, limit=end)
        return replace(found, rows=found.rows[start:])

    with step("query.runSuiteQLPaged", units=UNITS, seconds=latency.SEARCH):
        count = len(_run(query, params, limit=MAX_PAGED_ROWS).rows)
    return PagedData(count, paging.page_size(page_size), fetch)


def _input_pairs(reference: Mapping[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    # Documented: a SuiteQL row reaches map under its index, with its values in an array and no names.
    # Assumed: the index counts from 1, and every row is given.
    found = _run(reference.get("query"), reference.get("params"))
    types = list(found.types)
    return enumerate(({"types": types, "values": list(row)} for row in found.rows), 1)


def _run(query: Any, params: Any, limit: int | None = None) -> suiteql.Rows:
    if not query:
        raise missing_argument("query.runSuiteQL", "query")
    return suiteql.run(query, params or (), role=session.current().identity.role, limit=limit, infers=True)


def _texts(*names: str) -> dict[str, Column]:
    return {name: blank_text(name) for name in names}


inputs.references["suiteql"] = _input_pairs

# Reported: SuiteQL reads scripts, their deployments and the execution log, which it calls scriptnote.
_PERMISSION = "ADMI_CUSTOMSCRIPT"
_SCRIPT = physical(FieldType.INTEGER, "script_id")
_LEVEL = tree.translated(tree.column("level", RECORD), {level.value: level.name for level in LogLevel})
catalog.register("script", Script, _PERMISSION, **_texts("scriptid", "name"))
catalog.register(
    "scriptdeployment",
    Deployment,
    _PERMISSION,
    script=_SCRIPT,
    isdeployed=physical(FieldType.CHECKBOX, "is_deployed"),
    **_texts("scriptid", "title", "status"),
)
catalog.register(
    "scriptnote",
    LogEntry,
    _PERMISSION,
    internalid=physical(FieldType.INTEGER, "id"),
    scripttype=_SCRIPT,
    date=physical(FieldType.DATETIMETZ, "at"),
    type=Column.of(FieldType.TEXT, _LEVEL),
    detail=blank_text("details"),
    **_texts("title"),
)
