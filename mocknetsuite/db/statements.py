"""Running plain SQL, for the paths that run at every step."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from operator import attrgetter, methodcaller
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

from mocknetsuite.db.connection import thread

Row = tuple[Any, ...]

_ROW_COUNT, _ROWS = attrgetter("rowcount"), methodcaller("fetchall")


def execute(sql: str, params: Sequence[Any] = ()) -> int:
    """Run a statement, and return how many rows it changed."""
    changed: int = _run(sql, params, _ROW_COUNT)
    return changed


def execute_many(sql: str, rows: Sequence[Sequence[Any]]) -> None:
    if len(rows) == 1:  # on PostgreSQL, a pipeline costs more than it saves
        _run(sql, rows[0], _ROW_COUNT)
    elif rows:
        _run(sql, rows, _ROW_COUNT, many=True)


def fetch(sql: str, params: Sequence[Any] | dict[str, Any] = ()) -> list[Row]:
    rows: list[Row] = _run(sql, params, _ROWS)
    return rows


def _run(sql: str, params: Any, result: Callable[[Any], Any], many: bool = False) -> Any:
    """On SQLite's own connection, unless Django has a reason to watch. Its cursor would triple the cost."""
    wrapper = thread.database
    bare = wrapper.connection
    if wrapper.vendor != "sqlite" or not bare or wrapper.needs_rollback or wrapper.force_debug_cursor:
        with _cursor(wrapper) as cursor:
            (cursor.executemany if many else cursor.execute)(sql, params)
            return result(cursor)
    try:
        return result((bare.executemany if many else bare.execute)(_with_question_marks(sql), params))
    except sqlite3.Error:
        with wrapper.wrap_database_errors:
            raise


def _cursor(wrapper: BaseDatabaseWrapper) -> AbstractContextManager[CursorWrapper]:
    """One for each PostgreSQL connection, unless Django has a reason to watch it or to check it first."""
    if wrapper.vendor != "postgresql" or wrapper.force_debug_cursor or not wrapper.health_check_done:
        return wrapper.cursor()
    if thread.cursor is None or thread.cursor.connection is not wrapper.connection:
        thread.cursor = wrapper.cursor()
    return nullcontext(thread.cursor)


@lru_cache(maxsize=512)
def _with_question_marks(sql: str) -> str:
    return "%".join(re.sub(r"%\((\w+)\)s", r":\1", part).replace("%s", "?") for part in sql.split("%%"))


def analyze() -> None:
    """After a bulk load PostgreSQL plans as if the tables were still empty, for up to a minute."""
    if thread.database.vendor == "postgresql":
        execute("ANALYZE")
