"""Short write transactions, and SQL on Django's cursor for the paths that run at every step."""

import re
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter, methodcaller
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.transaction import atomic

Row = tuple[Any, ...]

#: Names a SQLite database that only its connection sees. What outgrows its cache goes to a nameless file.
TEMPORARY = "file:"

# PostgreSQL refuses NUL, and no database can encode half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

# SQLite's busy handler polls, and can starve one thread for seconds. A lock makes them take turns.
_sqlite_writer = threading.Lock()
_ROW_COUNT, _ROWS = attrgetter("rowcount"), methodcaller("fetchall")


class _Thread(threading.local):
    """Asking Django for this thread's connection costs as much as a statement does."""

    def __init__(self) -> None:
        self.database: BaseDatabaseWrapper = connections[DEFAULT_DB_ALIAS]
        self.cursor: CursorWrapper | None = None


_thread = _Thread()


def database() -> BaseDatabaseWrapper:
    return _thread.database


def is_private() -> bool:
    """Whether no other process can reach this thread's database."""
    own: Any = _thread.database
    return own.vendor == "sqlite" and bool(own.settings_dict["NAME"] == TEMPORARY or own.is_in_memory_db())


def use(other: BaseDatabaseWrapper) -> None:
    """Make it this thread's connection, for the ORM too. Nothing else may assign to `connections`."""
    _thread.database = connections[DEFAULT_DB_ALIAS] = other


@contextmanager
def standing_in(other: BaseDatabaseWrapper) -> Iterator[None]:
    before = database()
    use(other)
    try:
        yield
    finally:
        use(before)


def transaction() -> AbstractContextManager[None]:
    if _thread.database.vendor == "sqlite" and not _thread.database.in_atomic_block:
        return _SQLiteTransaction()
    return atomic()


class _SQLiteTransaction:
    """What an outermost `atomic()` does, at far less cost, and with a process's writers taking turns."""

    def __enter__(self) -> None:
        self._database: Any = _thread.database
        if self._database.connection is None:
            self._database.ensure_connection()
        _sqlite_writer.acquire()
        try:
            execute("BEGIN IMMEDIATE")
        except BaseException:
            # Ctrl-C during a wait for another writer is raised once the transaction has begun.
            self._end(committed=False)
            raise
        self._database.in_atomic_block, self._database.autocommit = True, False

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        database, committed = self._database, False
        failed = error_type or database.needs_rollback
        database.in_atomic_block, database.autocommit, database.needs_rollback = False, True, False
        try:
            if not failed:
                execute("COMMIT")
                committed = True
        finally:
            self._end(committed=committed)
        if database.run_on_commit:
            database.run_and_clear_commit_hooks()

    def _end(self, *, committed: bool) -> None:
        try:
            if not committed:
                self._database.rollback()
        finally:
            _sqlite_writer.release()


def lock(name: str, *, shared: bool = False) -> None:
    """Keep out other holders of `name` until this transaction ends. SQLite has one writer anyway."""
    if _thread.database.vendor == "postgresql":
        execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(%s)", [zlib.crc32(name.encode())])


def analyze() -> None:
    """After a bulk load PostgreSQL plans as if the tables were still empty, for up to a minute."""
    if _thread.database.vendor == "postgresql":
        execute("ANALYZE")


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
    wrapper = _thread.database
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
    if _thread.cursor is None or _thread.cursor.connection is not wrapper.connection:
        _thread.cursor = wrapper.cursor()
    return nullcontext(_thread.cursor)


@lru_cache(maxsize=512)
def _with_question_marks(sql: str) -> str:
    return "%".join(re.sub(r"%\((\w+)\)s", r":\1", part).replace("%s", "?") for part in sql.split("%%"))


def table(model: type[models.Model]) -> str:
    return f'"{model._meta.db_table}"'


def columns(model: type[models.Model]) -> list[str]:
    """Its columns in order, without an `id` that the database gives out."""
    return [field.attname for field in model._meta.concrete_fields if field.attname != "id"]


def column_list(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def assignments(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}" = %s' for name in names)


def insert_sql(model: type[models.Model], names: Sequence[str]) -> str:
    return f"INSERT INTO {table(model)} ({column_list(names)}) VALUES ({', '.join(['%s'] * len(names))})"


def json_text(column: str, key: str) -> str:
    """SQL for one key of a JSON column. The key is spelled out, so it must be a field id."""
    if _thread.database.vendor == "postgresql":
        return f"({column} ->> '{key}')"
    return f"json_extract({column}, '$.{key}')"


class JSONText(models.Func):
    """`json_text`, for an index. Django's own look-up binds the key, and SQLite then uses no index."""

    output_field = models.TextField()

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        return super().as_sql(compiler, connection, template=json_text("%(expressions)s", self.extra["key"]))


def timestamp(moment: datetime) -> str:
    """A moment as both databases take it, and as Django's ORM writes it to SQLite."""
    return _spelled(moment.astimezone(UTC))


@lru_cache(maxsize=8)
def _spelled(utc: datetime) -> str:
    return utc.isoformat(" ").removesuffix("+00:00")


def moment(stored: object) -> datetime:
    """The inverse of `timestamp`, for whatever either database's cursor returns."""
    value = stored if isinstance(stored, datetime) else datetime.fromisoformat(str(stored))
    return value if value.tzinfo else datetime.combine(value, value.time(), UTC)


def storable(text: str) -> str:
    """Text for a log or the trace, which must never fail for what it holds."""
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
