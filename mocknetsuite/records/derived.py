"""Caching for what follows from the record types and fields alone.

Such a thing outlasts a change to a script or a role, and serves every account that has the same definitions.
"""

import functools
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from mocknetsuite import db
from mocknetsuite.account import revision
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.records.types import RecordType

Function = TypeVar("Function", bound=Callable[..., Any])

#: The record types that are declared in code, by ID.
registered: dict[str, RecordType] = {}


@dataclass(frozen=True)
class Definitions:
    types: Sequence[CustomRecordType]
    fields: Mapping[str, CustomField]

    @functools.cached_property
    def identity(self) -> object:
        """The same for definitions that say the same, and quick to compare."""
        rows = [*self.types, *self.fields.values()]
        said = repr([[getattr(row, name) for name in db.columns(type(row))] for row in rows])
        return _identity(said, *registered.values())


@functools.lru_cache(maxsize=64)
def _identity(*key: Hashable) -> object:
    return object()


@revision.cached
def definitions() -> Definitions:
    fields = {field.scriptid: field for field in CustomField.objects.order_by("pk")}
    return Definitions(list(CustomRecordType.objects.order_by("pk")), fields)


def derived(most: int) -> Callable[[Function], Function]:
    """Keep the `most` recent results, by positional arguments and definitions. Callers must not alter one."""

    def decorate(work_out: Function) -> Function:
        @functools.lru_cache(most)
        def place(*key: Hashable) -> list[Any]:
            return []

        @functools.wraps(work_out)
        def reader(*args: Any) -> Any:
            if kept := place(before := definitions().identity, *args):
                return kept[0]
            with revision.pinned():
                found = work_out(*args)
                # Work that inferred a field must do so again in the next account that lacks it.
                if definitions().identity is not before:
                    return found
            # Threads that miss at once each get their own result. All must use the first.
            kept.append(found)
            return kept[0]

        return cast(Function, reader)

    return decorate
