"""N/query."""

from collections.abc import Sequence
from typing import Any

from mocknetsuite.n.query import tables as tables
from mocknetsuite.n.query.conditions import RelativeDate as RelativeDate
from mocknetsuite.n.query.parts import Component as Component
from mocknetsuite.n.query.queries import Query as Query
from mocknetsuite.n.query.queries import SuiteQL as SuiteQL
from mocknetsuite.n.query.results import PagedData as PagedData
from mocknetsuite.n.query.results import Result as Result
from mocknetsuite.n.query.results import ResultSet as ResultSet
from mocknetsuite.n.query.running import Statement
from mocknetsuite.scripting import inputs, paging
from mocknetsuite.scripting.steps import api


@api
def create(type: str, columns: Any = None, condition: Any = None, sort: Any = None) -> Query:
    return Query(type, columns, condition, sort)


@api
def create_relative_date(date_id: str, value: int) -> RelativeDate:
    return RelativeDate(date_id, value)


@api
def run_suiteql(query: str | SuiteQL, params: Sequence[Any] = ()) -> ResultSet:
    return _statement(query, params).run("query.runSuiteQL")


@api
def run_suiteql_paged(
    query: str | SuiteQL, params: Sequence[Any] = (), page_size: int = paging.PAGE_SIZE
) -> PagedData:
    return _statement(query, params).run_paged("query.runSuiteQLPaged", page_size)


def _statement(query: str | SuiteQL, params: Sequence[Any]) -> Statement:
    # Assumed: what toSuiteQL gives may stand for the options, since it has their `query` and `params`.
    return Statement(query.query, query.params) if isinstance(query, SuiteQL) else Statement(query, params)


inputs.references["suiteql"] = lambda given: Statement(given.get("query"), given.get("params")).input_pairs()
