"""N/ functions that call a script back, such as `each`.

Each is a generator, which yields the call that it wants made and is sent the result. Python's callbacks are
simply called. JavaScript makes its calls itself, since its engine cannot be entered while it is running.
"""

import functools
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, Generic, ParamSpec, TypeVar

from mocknetsuite.scripting.steps import api

P = ParamSpec("P")
T = TypeVar("T")

Calls = Generator[functools.partial[Any], Any, T]


def calls_back(generator: Callable[P, Calls[T]]) -> Callable[P, T]:
    """Use it in place of `api`."""

    @functools.wraps(generator)
    def driven(*args: P.args, **kwargs: P.kwargs) -> T:
        calls, result = generator(*args, **kwargs), None
        while True:
            try:
                call = calls.send(result)
            except StopIteration as stop:
                returned: T = stop.value
                return returned
            result = call()

    return api(driven)


class Iterator(Generic[T]):
    """What NetSuite's `iterator()` methods return. A tuple is spread over the callback's arguments."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = iter(items)

    @calls_back
    def each(self, callback: Callable[..., object]) -> Calls[None]:
        # Assumed: any falsy result stops an iterator's `each`.
        for item in self._items:
            if not (yield functools.partial(callback, *self._arguments(item))):
                return

    @api
    def next(self) -> dict[str, Any]:
        found = list(islice(self._items, 1))
        return {"done": False, "value": found[0]} if found else {"done": True}

    def _arguments(self, item: T) -> tuple[Any, ...]:
        return item if isinstance(item, tuple) else (item,)
