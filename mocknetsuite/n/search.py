"""N/search."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument
from mocknetsuite.query.search import definition, running
from mocknetsuite.query.search.definition import Column as Column
from mocknetsuite.query.search.definition import Filter as Filter
from mocknetsuite.query.search.definition import Sort as Sort
from mocknetsuite.query.search.definition import Summary as Summary
from mocknetsuite.query.search.results import Cell, Hit
from mocknetsuite.records.store import INTERNAL_ID
from mocknetsuite.scripting import latency, session
from mocknetsuite.scripting.steps import api, step

ColumnLike = str | Column | Mapping[str, Any]

# Documented: each and getRange cost 10 units, runPaged and each page 5, and lookupFields 1.
RESULT_UNITS, PAGE_UNITS, LOOKUP_UNITS = 10, 5, 1
# Documented: each gives 4,000 results at most, and getRange 1,000 a call.
MAX_EACH, MAX_RANGE = 4_000, 1_000
# Documented: a page holds from 5 to 1,000 results, 50 unless told, and there are at most 1,000 pages.
# Assumed: a page size outside that range is brought within it.
MIN_PAGE_SIZE, PAGE_SIZE, MAX_PAGE_SIZE, MAX_PAGES = 5, 50, 1_000, 1_000


class Result:
    def __init__(self, hit: Hit) -> None:
        self._hit = hit
        self.id = hit.id
        self.record_type = hit.record_type

    @api
    def get_value(self, name: ColumnLike, *, summary: str | None = None) -> Any:
        cell = self._cell(name, summary)
        return cell and cell.value(self._hit.row)

    @api
    def get_text(self, name: ColumnLike, *, summary: str | None = None) -> str | None:
        cell = self._cell(name, summary)
        return cell.text(self._hit.row) if cell else None

    @api
    def to_json(self) -> dict[str, Any]:
        return self._hit.serialised()

    def _cell(self, name: ColumnLike, summary: str | None) -> Cell | None:
        # Reported: getValue must repeat a column's summary.
        # Assumed: it gives null for a column that the search did not ask for.
        column = definition.column({"name": name, "summary": summary} if isinstance(name, str) else name)
        return self._hit.cells.get(column.key)


@dataclass(frozen=True)
class ResultSet:
    """A search as it stood when it was run. Each call asks the account again."""

    search_type: str
    filters: definition.Expression
    columns: tuple[Column, ...]

    @api
    def each(self, callback: Callable[[Result], object]) -> None:
        results = _fetch(self, "ResultSet.each", RESULT_UNITS, 0, MAX_EACH + 1)
        # Documented: each goes on while its callback returns true.
        # Assumed: it throws only once it has given 4,000 results and more remain.
        if all(callback(result) is True for result in results[:MAX_EACH]) and len(results) > MAX_EACH:
            raise SuiteScriptError(
                "SSS_SEARCH_FOR_EACH_LIMIT_EXCEEDED",
                f"No more than {MAX_EACH} search results may be returned at one time from "
                "nlobjSearchResultSet.forEachResult(callback).",
            )

    @api
    def get_range(self, start: int, end: int) -> list[Result]:
        # Assumed: a range that is negative or backwards gets SSS_INVALID_SEARCH_RESULT_INDEX, and one of
        # more than 1,000 gets SSS_SEARCH_RESULT_LIMIT_EXCEEDED.
        if not (isinstance(start, int) and isinstance(end, int) and 0 <= start <= end < 2**31):
            raise SuiteScriptError("SSS_INVALID_SEARCH_RESULT_INDEX", "Invalid search result index.")
        if end - start > MAX_RANGE:
            raise SuiteScriptError(
                "SSS_SEARCH_RESULT_LIMIT_EXCEEDED",
                f"No more than {MAX_RANGE} search results may be requested at one time.",
            )
        return _fetch(self, "ResultSet.getRange", RESULT_UNITS, start, end - start)


@dataclass(frozen=True)
class PageRange:
    index: int


@dataclass(frozen=True)
class Page:
    data: list[Result]
    page_range: PageRange
    is_first: bool
    is_last: bool


class PagedData:
    def __init__(self, results: ResultSet, count: int, page_size: int) -> None:
        self._results = results
        self.count = count
        self.page_size = page_size
        self.page_ranges = [
            PageRange(index) for index, _ in enumerate(range(0, count, page_size)[:MAX_PAGES])
        ]

    @api
    def fetch(self, index: int) -> Page:
        # Assumed: a page that the search did not count gets INVALID_PAGE_RANGE.
        if not (isinstance(index, int) and 0 <= index < len(self.page_ranges)):
            raise SuiteScriptError("INVALID_PAGE_RANGE", "Invalid page range: fetch.")
        # Documented: pages are no snapshot, so a loop that changes what the search filters on skips rows.
        data = _fetch(self._results, "PagedData.fetch", PAGE_UNITS, index * self.page_size, self.page_size)
        return Page(data, self.page_ranges[index], index == 0, index == len(self.page_ranges) - 1)


@dataclass
class Search:
    search_type: str
    #: An expression, or a list of filters. A script may change this and the columns between runs.
    filters: Any
    columns: list[Column]

    @api
    def run(self) -> ResultSet:
        columns = tuple(map(definition.column, self.columns))
        return ResultSet(self.search_type, definition.expression(self.filters), columns)

    @api
    def run_paged(self, page_size: int = PAGE_SIZE) -> PagedData:
        results = self.run()
        with _searching(results, "Search.runPaged", PAGE_UNITS) as prepared:
            count = prepared.count()
        size = INTERNAL_ID.clean(page_size) or PAGE_SIZE
        return PagedData(results, count, max(MIN_PAGE_SIZE, min(size, MAX_PAGE_SIZE)))

    def input_pairs(self) -> Iterator[tuple[str, dict[str, Any]]]:
        # Reported: a search that getInputData returns costs no units, and is not held to 4,000 results.
        # Documented: each result's key is its internal ID.
        return ((hit.id, hit.serialised()) for hit in _prepare(self.run()).fetch())


@api
def create(
    type: str, filters: Any = None, columns: ColumnLike | Sequence[ColumnLike] | None = None
) -> Search:
    if not type:
        raise missing_argument("search.create", "type")
    given = list(filters) if isinstance(filters, list | tuple) else [filters] if filters else []
    definition.expression(given)
    return Search(str(type).lower(), given, _columns(columns))


@api
def create_column(
    name: str,
    *,
    sort: str | None = None,
    summary: str | None = None,
    label: str | None = None,
    join: str | None = None,
    formula: str | None = None,
) -> Column:
    options = {"sort": sort, "summary": summary, "label": label, "join": join, "formula": formula}
    return definition.column({"name": name, **options})


@api
def create_filter(
    name: str,
    operator: str,
    values: Any = None,
    *,
    summary: str | None = None,
    join: str | None = None,
    formula: str | None = None,
) -> Filter:
    options = {"summary": summary, "join": join, "formula": formula}
    return definition.filter_of({"name": name, "operator": operator, "values": values, **options})


@api
def load(id: int | str) -> Search:
    raise NotSimulated(f"saved searches, such as {id!r}")


@api
def lookup_fields(type: str, id: int | str, columns: str | Sequence[str]) -> dict[str, Any]:
    for argument, value in {"type": type, "id": id, "columns": columns}.items():
        if not value:
            raise missing_argument("search.lookupFields", argument)
    type, record_id = str(type).lower(), INTERNAL_ID.clean(id)
    with step(
        "search.lookupFields",
        units=LOOKUP_UNITS,
        seconds=latency.LOOKUP_FIELDS,
        record_type=type[:60],
        record_id=record_id,
    ):
        # Documented: lookupFields reads body fields only.
        # Assumed: it gives an empty object for a record that does not exist.
        wanted = ResultSet(type, Filter("internalid", "anyof", (record_id,)), tuple(_columns(columns)))
        hits = _prepare(wanted, lines=False).fetch()
    return {key: cell.looked_up(hit.row) for hit in hits for key, cell in hit.cells.items()}


def _columns(given: ColumnLike | Sequence[ColumnLike] | None) -> list[Column]:
    listed = [given] if isinstance(given, str | Column | Mapping) else given or ()
    return [definition.column(column) for column in listed]


def _prepare(results: ResultSet, *, lines: bool = True) -> running.Prepared:
    role = session.current().identity.role
    return running.prepare(results.search_type, results.filters, results.columns, role, lines=lines)


@contextmanager
def _searching(results: ResultSet, call: str, units: int) -> Iterator[running.Prepared]:
    with step(call, units=units, seconds=latency.SEARCH) as event:
        yield _prepare(results)
        event.detail = results.search_type


def _fetch(results: ResultSet, call: str, units: int, start: int, size: int) -> list[Result]:
    with _searching(results, call, units) as prepared:
        return [Result(hit) for hit in prepared.fetch(start, size)]
