"""What running a query gives: results, a set of them, and pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mocknetsuite.query import suiteql
from mocknetsuite.scripting import callbacks, paging
from mocknetsuite.scripting.steps import api


@dataclass(frozen=True)
class Result:
    values: list[Any]
    _names: tuple[str, ...]

    @api
    def as_map(self) -> dict[str, Any]:
        return dict(zip(self._names, self.values, strict=True))


@dataclass(frozen=True)
class ResultSet:
    _found: suiteql.Rows

    @cached_property
    def types(self) -> list[str]:
        return list(self._found.types)

    @cached_property
    def results(self) -> list[Result]:
        return [Result(list(row), self._found.columns) for row in self._found.rows]

    @api
    def iterator(self) -> callbacks.Iterator[dict[str, Result]]:
        return callbacks.Iterator({"value": result} for result in self.results)

    @api
    def as_mapped_results(self) -> list[dict[str, Any]]:
        return self._found.mapped()


@dataclass(frozen=True)
class PageRange:
    index: int
    size: int


@dataclass(frozen=True)
class Page:
    data: ResultSet
    page_range: PageRange
    is_first: bool
    is_last: bool


@dataclass(frozen=True)
class PagedData:
    count: int
    page_size: int
    #: Runs the query again, for the rows from one index up to another.
    _fetch: Callable[[int, int], suiteql.Rows]

    @cached_property
    def page_ranges(self) -> list[PageRange]:
        return [PageRange(*each) for each in enumerate(paging.sizes(self.count, self.page_size))]

    @api
    def fetch(self, index: int) -> Page:
        paging.check(index, self.page_ranges)
        rows = self._fetch(index * self.page_size, (index + 1) * self.page_size)
        return Page(ResultSet(rows), self.page_ranges[index], index == 0, index == len(self.page_ranges) - 1)

    @api
    def iterator(self) -> callbacks.Iterator[dict[str, Page]]:
        return callbacks.Iterator({"value": self.fetch(each.index)} for each in self.page_ranges)
