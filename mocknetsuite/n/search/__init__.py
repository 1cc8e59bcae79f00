"""N/search."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mocknetsuite.errors import NotSimulated, missing_argument
from mocknetsuite.n.search.results import ColumnLike
from mocknetsuite.n.search.results import Page as Page
from mocknetsuite.n.search.results import PagedData as PagedData
from mocknetsuite.n.search.results import Result as Result
from mocknetsuite.n.search.results import ResultSet as ResultSet
from mocknetsuite.query.search import definition
from mocknetsuite.query.search.definition import Column as Column
from mocknetsuite.query.search.definition import Filter as Filter
from mocknetsuite.query.search.definition import Sort as Sort
from mocknetsuite.query.search.definition import Summary as Summary
from mocknetsuite.records.store import INTERNAL_ID
from mocknetsuite.scripting import latency, paging
from mocknetsuite.scripting.steps import api, step

# Documented: lookupFields costs 1 unit.
LOOKUP_UNITS = 1
# Assumed: consolidationtype ACCTTYPE, which exported searches spell out, is what a search has anyway.
DEFAULT_SETTING = ("consolidationtype", "ACCTTYPE")


@dataclass
class Search:
    """A script may change its filters and columns between runs."""

    search_type: str
    filters: Any
    columns: Any
    title: str | None = None
    id: str | None = None

    @property
    def filter_expression(self) -> list[Any]:
        return definition.spelled_out(_filters(self.filters))

    @filter_expression.setter
    def filter_expression(self, given: Any) -> None:
        self.filters = _filters(given)

    @api
    def run(self) -> ResultSet:
        return ResultSet(self.search_type, _expression(self.filters), tuple(_columns(self.columns)))

    @api
    def run_paged(self, page_size: int = paging.PAGE_SIZE) -> PagedData:
        return self.run().paged(self, page_size)

    @api
    def to_json(self) -> dict[str, Any]:
        return {
            "type": self.search_type,
            "filters": [each.as_mapping() for each in _filters(self.filters)],
            "columns": [each.as_mapping() for each in _columns(self.columns)],
        }

    def input_pairs(self) -> Iterator[tuple[str, dict[str, Any]]]:
        # Reported: a search that getInputData returns costs no units, and is not held to 4,000 results.
        # Documented: each result's key is its internal ID.
        return ((hit.id, hit.serialised()) for hit in self.run().prepared().fetch())


@api
def create(
    type: str,
    filters: Any = None,
    columns: ColumnLike | Sequence[ColumnLike] | None = None,
    *,
    title: str | None = None,
    id: str | None = None,
    filter_expression: Any = None,
    settings: Any = None,
) -> Search:
    if not type:
        raise missing_argument("search.create", "type")
    for setting in settings or ():
        if (name := setting["name"].lower(), value := str(setting["value"]).upper()) != DEFAULT_SETTING:
            raise NotSimulated(f"a search with {name} set to {value}")
    return Search(str(type).lower(), _filters(filters or filter_expression), _columns(columns), title, id)


@api
def create_column(
    name: str,
    join: str | None = None,
    summary: str | None = None,
    *,
    formula: str | None = None,
    function: str | None = None,
    label: str | None = None,
    sort: str | None = None,
) -> Column:
    options = {"sort": sort, "summary": summary, "label": label, "join": join, "formula": formula}
    return definition.column({"name": name, "function": function, **options})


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
def create_setting(name: str, value: str) -> dict[str, str]:
    return {"name": name, "value": value}


@api
def lookup_fields(type: str, id: int | str, columns: str | Sequence[str]) -> dict[str, Any]:
    for argument, value in {"type": type, "id": id, "columns": columns}.items():
        if not value:
            raise missing_argument("search.lookupFields", argument)
    type, record_id = str(type).lower(), INTERNAL_ID.clean(id)
    asked = tuple(dict.fromkeys(_columns(columns)))
    with step(
        "search.lookupFields",
        units=LOOKUP_UNITS,
        seconds=latency.LOOKUP_FIELDS,
        record_type=type[:60],
        record_id=record_id,
    ):
        # Documented: lookupFields reads body fields only.
        # Assumed: it gives an empty object for a record that does not exist.
        wanted = ResultSet(type, Filter("internalid", "anyof", (record_id,)), asked)
        # Assumed: of a join that meets several rows, it gives the first.
        hits = wanted.prepared(lines=False).fetch(size=1)
    return {key: cell.looked_up(hit.row) for hit in hits for key, cell in hit.layout.by_key.items()}


def _columns(given: ColumnLike | Sequence[ColumnLike] | None) -> list[Column]:
    listed = [given] if isinstance(given, str | Column | Mapping) else given or ()
    return [definition.column(column) for column in listed]


def _expression(given: Any) -> definition.Expression:
    return definition.expression(given if isinstance(given, list | tuple) else [given] if given else [])


def _filters(given: Any) -> list[Filter]:
    return definition.flattened(_expression(given))
