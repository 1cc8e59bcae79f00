"""This thread's connection."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

#: Names a SQLite database that only its connection sees. What outgrows its cache goes to a nameless file.
TEMPORARY = "file:"


class _Thread(threading.local):
    """Asking Django for this thread's connection costs as much as a statement does."""

    def __init__(self) -> None:
        self.database: BaseDatabaseWrapper = connections[DEFAULT_DB_ALIAS]
        self.cursor: CursorWrapper | None = None


thread = _Thread()


def database() -> BaseDatabaseWrapper:
    return thread.database


def is_private() -> bool:
    """Whether no other process can reach this thread's database."""
    own: Any = thread.database
    return own.vendor == "sqlite" and bool(own.settings_dict["NAME"] == TEMPORARY or own.is_in_memory_db())


def use(other: BaseDatabaseWrapper) -> None:
    """Make it this thread's connection, for the ORM too. Nothing else may assign to `connections`."""
    thread.database = connections[DEFAULT_DB_ALIAS] = other


@contextmanager
def standing_in(other: BaseDatabaseWrapper) -> Iterator[None]:
    before = database()
    use(other)
    try:
        yield
    finally:
        use(before)
