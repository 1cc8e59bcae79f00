"""The parts of a query: components, which are its record types, and their columns, conditions and sorts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument, wrong_type
from mocknetsuite.n.query import relations
from mocknetsuite.scripting.steps import api

T = TypeVar("T")


@dataclass(eq=False)
class Column:
    component: "Component"
    field_id: str | None
    formula: str | None = None
    type: str | None = None
    aggregate: str | None = None
    group_by: bool = False
    alias: str | None = None
    label: str | None = None
    context: Any = None


@dataclass(eq=False)
class Condition:
    """With children, its operator is AND, OR or NOT."""

    operator: str | None
    children: "list[Condition] | None" = None
    component: "Component | None" = None
    field_id: str | None = None
    formula: str | None = None
    type: str | None = None
    aggregate: str | None = None
    values: list[Any] = field(default_factory=list)


@dataclass(eq=False)
class Sort:
    column: Column
    ascending: bool
    nulls_last: bool
    case_sensitive: bool


class Maker:
    """The methods that a query shares with its components."""

    @property
    def _component(self) -> "Component":
        raise NotImplementedError

    @api
    def auto_join(self, field_id: str) -> "Component":
        return self._component._joined(field_id, relations.automatic(self._component.type, field_id))

    @api
    def join(self, field_id: str) -> "Component":
        return self.auto_join(field_id)

    @api
    def join_to(self, field_id: str, target: str) -> "Component":
        joined = self._component._joined(f"{field_id}^{target}", relations.to(field_id, target))
        joined.target = target
        return joined

    @api
    def join_from(self, field_id: str, source: str) -> "Component":
        joined = self._component._joined(f"{field_id}<{source}", relations.back(field_id, source))
        joined.source = source
        return joined

    @api
    def create_column(
        self,
        field_id: str | None = None,
        formula: str | None = None,
        type: str | None = None,
        aggregate: str | None = None,
        group_by: bool = False,
        alias: str | None = None,
        label: str | None = None,
        context: Any = None,
    ) -> Column:
        _check_subject("createColumn", field_id, formula)
        return Column(self._component, field_id, formula, type, aggregate, group_by, alias, label, context)

    @api
    def create_condition(
        self,
        field_id: str | None = None,
        operator: str | None = None,
        values: Any = None,
        formula: str | None = None,
        type: str | None = None,
        aggregate: str | None = None,
    ) -> Condition:
        _check_subject("createCondition", field_id, formula)
        if field_id and not operator:
            raise missing_argument("createCondition", "operator")
        listed = [] if values is None else list(values) if isinstance(values, list | tuple) else [values]
        return Condition(operator, None, self._component, field_id, formula, type, aggregate, listed)

    @api
    def create_sort(
        self,
        column: Any,
        ascending: bool = True,
        nulls_last: bool | None = None,
        case_sensitive: bool = False,
        locale: str | None = None,
    ) -> Sort:
        if locale:
            raise NotSimulated("a query's sort by a locale")
        # Assumed: a sort ignores case unless told, and puts empty values last if it ascends.
        last = ascending if nulls_last is None else nulls_last
        return Sort(made(column, Column, self.create_column), ascending, last, case_sensitive)


class Component(Maker):
    def __init__(self, relation: relations.Relation, parent: "Component | None" = None) -> None:
        self.type, self.parent, self._relation = relation.type, parent, relation
        self.source: str | None = None
        self.target: str | None = None
        self._children: dict[str, Component] = {}

    @property
    def child(self) -> "dict[str, Component]":
        return self._children

    @api
    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "source": self.source, "target": self.target, "child": self.child}

    @property
    def _component(self) -> "Component":
        return self

    def _joined(self, name: str, relation: relations.Relation) -> "Component":
        # Assumed: joining the same way again gives the same component.
        return self._children.setdefault(name.lower(), Component(relation, self))


def made(given: Any, kind: type[T], make: Callable[..., T]) -> T:
    """A part, from itself or from the options that would create it."""
    if isinstance(given, kind):
        return given
    if not isinstance(given, Mapping):
        raise wrong_type(kind.__name__.lower(), f"query.{kind.__name__}")
    return make(**{re.sub("(?=[A-Z])", "_", name).lower(): value for name, value in given.items()})


def _check_subject(call: str, field_id: str | None, formula: str | None) -> None:
    # Assumed: a column or a condition with both a field and a formula gets MUTUALLY_EXCLUSIVE_ARGUMENTS.
    if field_id and formula:
        raise SuiteScriptError("MUTUALLY_EXCLUSIVE_ARGUMENTS", "fieldId and formula cannot both be given.")
    if not (field_id or formula):
        raise missing_argument(call, "fieldId")
