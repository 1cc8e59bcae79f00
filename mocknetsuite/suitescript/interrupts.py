"""Stopping JavaScript while it runs.

The `quickjs` package has a time limit, but forbids calls into Python while one is set.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import _quickjs

from mocknetsuite.suitescript import native

#: The engine calls the handler once in so many jumps and calls.
STATEMENTS_PER_POLL = 10_000
_NAP_SECONDS = 0.5


class Interrupter:
    """Once it has stopped its context, that context is of no more use."""

    def __init__(self, context: _quickjs.Context, should_stop: Callable[[], bool]) -> None:
        self._runtime = native.runtime_of(context)
        self._should_stop = should_stop
        self._stopping = False
        #: For how many seconds the engine has neither polled nor called Python.
        self.silence = 0.0
        self.in_python = False
        #: Whether it was stopped for its silence.
        self.stuck = False

    def handler(self) -> object:
        """Start listening. Keep the result for as long as the context lives."""
        native.engine.JS_SetInterruptHandler(
            self._runtime, handler := native.InterruptHandler(self._poll), None
        )
        return handler

    def around(self, answer: Callable[[str], str]) -> Callable[[str], str]:
        """A function for JavaScript to call, whose time is not the engine's."""

        def answering(request: str) -> str:
            self.in_python = True
            answered = answer(request)
            self.silence, self.in_python = 0, False
            return answered

        return answering

    @contextmanager
    def watched(self, seconds: float) -> Iterator[None]:
        """A loop whose every turn is slow, such as one that sorts a huge array, could take hours to poll."""
        _start_watchdog()
        self.silence = 0
        with _lock:
            _watched[self] = seconds
        try:
            yield
        finally:
            with _lock:
                del _watched[self]

    def take_stack(self) -> None:
        """Every call fails from now on, built-in ones too, so whatever is left soon comes to a poll."""
        native.engine.JS_SetMaxStackSize(self._runtime, 1)

    def _poll(self, runtime: int, opaque: None) -> bool:
        self.silence = 0
        if self._stopping:
            # No `catch` sees an interrupt, but a Promise's executor swallows it.
            self.take_stack()
        self._stopping = self.stuck or self._should_stop()
        return self._stopping


_watched: dict[Interrupter, float] = {}
_lock = threading.Lock()


@cache
def _start_watchdog() -> None:
    threading.Thread(target=_watch, name="JavaScript watchdog", daemon=True).start()


def _watch() -> None:
    # It adds up its own naps, so that a process which was suspended finds nothing overdue on waking.
    while True:
        time.sleep(_NAP_SECONDS)
        with _lock:
            for each, seconds in _watched.items():
                each.silence += 0 if each.in_python else _NAP_SECONDS
                if each.silence > seconds:
                    each.stuck = True
                    each.take_stack()
