"""What running a query gives: results, a set of them, and pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from mocknetsuite.n.query.parts import Column
from mocknetsuite.query import suiteql
from mocknetsuite.scripting import callbacks, paging
from mocknetsuite.scripting.steps import api

T = TypeVar("T")


class Iterator(callbacks.Iterator[T]):
    def _arguments(self, item: T) -> tuple[Any, ...]:
        # Reported: a query's `each` gives its callback what `next` would return, with the item under `value`.
        return ({"value": item},)


@dataclass(frozen=True)
class Result:
    values: list[Any]
    _names: tuple[str, ...]

    @api
    def get_value(self, index: int) -> Any:
        # Reported: a result has getValue, which takes a column's index.
        # Assumed: it gives null for a column that the query lacks.
        return self.values[index] if 0 <= index < len(self.values) else None

    @api
    def as_map(self) -> dict[str, Any]:
        return dict(zip(self._names, self.values, strict=True))


@dataclass(frozen=True)
class ResultSet:
    _found: suiteql.Rows
    _columns: Sequence[Column]

    @cached_property
    def columns(self) -> list[Column]:
        return list(self._columns)

    @cached_property
    def types(self) -> list[str]:
        return list(self._found.types)

    @cached_property
    def results(self) -> list[Result]:
        return [Result(list(row), self._found.columns) for row in self._found.rows]

    @api
    def iterator(self) -> Iterator[Result]:
        return Iterator(self.results)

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
    paged_data: "PagedData"


@dataclass(frozen=True)
class PagedData:
    count: int
    page_size: int
    #: Runs the query again, for the rows from one index up to another.
    _fetch: Callable[[int, int], ResultSet]

    @cached_property
    def page_ranges(self) -> list[PageRange]:
        return [PageRange(*each) for each in enumerate(paging.sizes(self.count, self.page_size))]

    @api
    def fetch(self, index: int) -> Page:
        paging.check(index, self.page_ranges)
        rows = self._fetch(index * self.page_size, (index + 1) * self.page_size)
        is_last = index == len(self.page_ranges) - 1
        return Page(rows, self.page_ranges[index], index == 0, is_last, self)

    @api
    def iterator(self) -> Iterator[Page]:
        return Iterator(self.fetch(each.index) for each in self.page_ranges)
