"""`$name` in a value: a number, a named record, or a column of the row in hand."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Any

from mocknetsuite.query.suiteql.expressions import MAX_IN_VALUES
from orchestrator.rehearsal.own.format.places import Place, unknown
from orchestrator.rehearsal.own.format.shapes import NAME

# Any other $, as in $5 or at the end of a pattern, is only itself.
_MENTION = re.compile(rf"\$(?:\$|({NAME})|\{{({NAME})\}})")


@dataclass(frozen=True)
class Group:
    """The records that one entry made."""

    #: Where SuiteQL finds them.
    table: str
    ids: Sequence[int] = ()

    def __str__(self) -> str:
        return _listed(self.ids)

    def as_sql(self) -> str:
        """What may stand in `IN (...)`, however many they are."""
        if len(ids := self.ids) <= MAX_IN_VALUES:
            # No record has the ID 0. NULL would keep NOT IN from ever being true.
            return _listed(ids) or "0"
        if max(ids) - min(ids) + 1 == len(ids):
            return f"SELECT id FROM {self.table} WHERE id BETWEEN {min(ids)} AND {max(ids)}"
        lists = (_listed(ids[at : at + MAX_IN_VALUES]) for at in range(0, len(ids), MAX_IN_VALUES))
        return f"SELECT id FROM {self.table} WHERE " + " OR ".join(f"id IN ({each})" for each in lists)


def _listed(ids: Sequence[int]) -> str:
    return ",".join(map(str, ids))


@dataclass(frozen=True)
class Item:
    """One turn at an action."""

    names: dict[str, Any]
    #: How many turns there are in all.
    total: int
    random: Random

    def filled(self, value: Any) -> Any:
        """A group stands for one of its records, chosen by the seed."""
        return filled(value, self.one)

    def one(self, name: str) -> Any:
        found = self.names[name]
        return self.random.choice(found.ids or [None]) if isinstance(found, Group) else found


#: Does an action once, and returns the ID of the record that it saved, if any.
Doing = Callable[[Item], int | None]


def filled(value: Any, look_up: Callable[[str], Any]) -> Any:
    """A value that is only a name keeps that name's type."""

    def text(match: re.Match[str]) -> str:
        found = look_up(name) if (name := match[1] or match[2]) else "$"
        return "" if found is None else str(found)

    if isinstance(value, Mapping):
        return {key: filled(each, look_up) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, look_up) for each in value]
    if not isinstance(value, str):
        return value
    if (whole := _MENTION.fullmatch(value)) and value != "$$":
        return look_up(whole[1] or whole[2])
    return _MENTION.sub(text, value)


def in_query(sql: str, values: Mapping[str, Any]) -> str:
    """Only numbers and internal IDs have names here, so no text gets into the query."""
    return str(filled(sql, lambda name: each.as_sql() if isinstance(each := values[name], Group) else each))


def mentioned(value: Any, place: Place) -> Iterator[tuple[str, Place]]:
    if isinstance(value, str):
        yield from ((name, place) for match in _MENTION.finditer(value) if (name := match[1] or match[2]))
    elif isinstance(value, Mapping | list):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from mentioned(each, place / key)


def require(value: Any, known: Collection[str], place: Place) -> None:
    for name, where in mentioned(value, place):
        if name not in known:
            hint = " Give an `id`, or a `for_each` that has such a column." if name == "id" else ""
            problem = unknown("name", f"${name}", [f"${each}" for each in known])
            raise where.error(f"{problem}{hint}")


def as_text(value: Any) -> str:
    """Text as it is, and anything else as JSON."""
    if isinstance(value, str):
        return value
    return json.dumps(value, default=lambda each: float(each) if isinstance(each, Decimal) else str(each))
