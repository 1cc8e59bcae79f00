"""The arguments that follow the filters' own in every search's statement."""

from typing import Any

from mocknetsuite import world
from mocknetsuite.query.tree import Slot
from mocknetsuite.query.values import ValueType

USER, SIZE, OFFSET = (Slot(ValueType.INTEGER, index=index).term for index in (-4, -3, -2))


def trailing(user: int, size: int, offset: int) -> list[Any]:
    # SuiteQL's expressions take the last argument for the present moment.
    return [user, size, offset, world.now()]
