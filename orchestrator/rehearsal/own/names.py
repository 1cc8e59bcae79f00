"""`$name` in a value: a number, a named record, or a column of the row in hand."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Any

from orchestrator.rehearsal.own.places import Place, unknown
from orchestrator.rehearsal.own.shapes import NAME

# Any other $, as in $5 or at the end of a pattern, is only itself.
_MENTION = re.compile(rf"\$(?:\$|({NAME})|\{{({NAME})\}})")


class Group(tuple[int, ...]):
    """The internal IDs of the records that one entry made."""

    def __str__(self) -> str:
        return ",".join(map(str, self))


@dataclass(frozen=True)
class Item:
    """One turn at an action."""

    names: dict[str, Any]
    #: How many turns there are in all.
    total: int
    random: Random

    def filled(self, value: Any) -> Any:
        """A group stands for one of its records, chosen by the seed."""
        return filled(value, self._one)

    def _one(self, name: str) -> Any:
        found = self.names[name]
        return self.random.choice(found or [None]) if isinstance(found, Group) else found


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
