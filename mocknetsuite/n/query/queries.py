"""The query that query.create makes, and the SuiteQL that it turns into."""

from collections.abc import Iterator
from typing import Any

from mocknetsuite.account import revision
from mocknetsuite.errors import missing_argument, wrong_type
from mocknetsuite.n.query.parts import Column, Component, Condition, Maker, Sort, made
from mocknetsuite.n.query.relations import Relation
from mocknetsuite.n.query.results import PagedData, ResultSet
from mocknetsuite.n.query.running import Statement
from mocknetsuite.n.query.writing import Writer
from mocknetsuite.query.refusals import too_complex
from mocknetsuite.scripting import paging
from mocknetsuite.scripting.contexts import Rest
from mocknetsuite.scripting.steps import api


class Runnable:
    def _statement(self) -> Statement:
        raise NotImplementedError

    @api
    def run(self) -> ResultSet:
        return self._statement().run("Query.run")

    @api
    def run_paged(self, page_size: int = paging.PAGE_SIZE) -> PagedData:
        return self._statement().run_paged("Query.runPaged", page_size)

    def input_pairs(self) -> Iterator[tuple[int, dict[str, Any]]]:
        return self._statement().input_pairs()


class SuiteQL(Runnable):
    def __init__(self, type_id: str, written: Statement) -> None:
        self.type, self.query, self.params = type_id, written.sql, written.params
        self.columns = list(written.columns)

    def _statement(self) -> Statement:
        return Statement(self.query, self.params, self.columns)


class Query(Maker, Runnable):
    def __init__(self, type_id: str, columns: Any, condition: Any, sort: Any) -> None:
        self.root = Component(Relation(type_id.lower()))
        self.id = self.name = None
        self.columns = self._columns(columns)
        self.condition = self._condition(condition) if condition else None
        self.sort = self._sorts(sort)

    @property
    def type(self) -> str:
        return self.root.type

    @property
    def child(self) -> dict[str, Component]:
        return self.root.child

    @api
    def and_(self, conditions: Rest) -> Condition:
        return self._connected("AND", conditions)

    @api
    def or_(self, conditions: Rest) -> Condition:
        return self._connected("OR", conditions)

    @api
    def not_(self, condition: Any) -> Condition:
        return Condition("NOT", [self._condition(condition)])

    @api
    def to_suiteql(self) -> SuiteQL:
        return SuiteQL(self.type, self._statement())

    @property
    def _component(self) -> Component:
        return self.root

    def _statement(self) -> Statement:
        revision.refresh()
        writer, condition = Writer(self.root), self._condition(self.condition) if self.condition else None
        if not (columns := self._columns(self.columns)):
            raise missing_argument("Query.run", "columns")
        try:
            return Statement(
                writer.select(columns, condition, self._sorts(self.sort)), writer.params, columns
            )
        except RecursionError:
            raise too_complex() from None

    def _connected(self, operator: str, conditions: list[Any]) -> Condition:
        children: list[Condition] = []
        for given in conditions:
            for each in map(self._condition, given if isinstance(given, list) else [given]):
                # Scripts add one condition at a time, which would otherwise nest past the limit.
                children += each.children if each.children and each.operator == operator else [each]
        if not children:
            raise missing_argument(f"Query.{operator.lower()}", "conditions")
        return Condition(operator, children)

    def _condition(self, given: Any) -> Condition:
        return made(given, Condition, self.create_condition)

    def _columns(self, given: Any) -> list[Column]:
        return [made(each, Column, self.create_column) for each in _array("columns", given)]

    def _sorts(self, given: Any) -> list[Sort]:
        return [made(each, Sort, self.create_sort) for each in _array("sort", given)]


def _array(name: str, given: Any) -> list[Any]:
    if not isinstance(given, list | tuple | None):
        raise wrong_type(name, "array")
    return list(given or ())
