"""When the statement that this thread runs has to stop, in real time."""

import time
from contextvars import ContextVar

_end: ContextVar[float] = ContextVar("end")


def start(seconds: float) -> None:
    _end.set(time.monotonic() + seconds)


def has_passed() -> bool:
    return time.monotonic() >= _end.get()


def seconds_left() -> float:
    if (left := _end.get() - time.monotonic()) <= 0:
        raise TimeoutError
    return left
