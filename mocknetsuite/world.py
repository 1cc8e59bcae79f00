"""The port through which time passes. A driver plugs in a world; the account sees nothing else of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from random import Random
from typing import Protocol

from django.utils import timezone

from mocknetsuite import db


class World(Protocol):
    def now(self) -> datetime:
        """The time on the sandbox clock."""

    def sleep(self, seconds: float) -> None:
        """Let others run until that much sandbox time has passed."""

    def wake(self) -> None:
        """Note that a task or an actor may be able to start."""

    def random(self, stream: str) -> Random:
        """A seeded source of randomness, independent of those with other names."""

    def cpu_seconds(self) -> float:
        """The host's CPU time, on a clock that stands still while others have their turn."""


_default: World
_entered: ContextVar[World | None] = ContextVar("world", default=None)


def set_default(world: World) -> None:
    global _default
    _default = world


@contextmanager
def entered(world: World) -> Iterator[None]:
    token = _entered.set(world)
    try:
        yield
    finally:
        _entered.reset(token)


def current() -> World:
    return _entered.get() or _default


def now() -> datetime:
    return current().now()


def today() -> date:
    return now().astimezone(timezone.get_default_timezone()).date()


def hand_over(seconds: float) -> None:
    # Simulated actors share one connection, so another's rollback would undo this one's work.
    if db.database().in_atomic_block:
        raise RuntimeError("Control was handed to the world with a database transaction open.")
    current().sleep(seconds)
