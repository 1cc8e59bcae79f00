"""Short write transactions, and SQL on Django's cursor for the paths that run at every step."""

import re
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.backends.utils import CursorWrapper
from django.db.transaction import atomic

Row = tuple[Any, ...]

# PostgreSQL refuses NUL, and no database can encode half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

# SQLite's busy handler polls, and can starve one thread for seconds. A lock makes them take turns.
_sqlite_writer = threading.Lock()
_kept = threading.local()


@contextmanager
def transaction() -> Iterator[None]:
    database = connections[DEFAULT_DB_ALIAS]
    take_turns = database.vendor == "sqlite" and not database.in_atomic_block
    with _sqlite_writer if take_turns else nullcontext(), atomic():
        yield


def lock(name: str, *, shared: bool = False) -> None:
    """Keep out other holders of `name` until this transaction ends. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(%s)", [zlib.crc32(name.encode())])


def analyze() -> None:
    """After a bulk load PostgreSQL plans as if the tables were still empty, for up to a minute."""
    if connection.vendor == "postgresql":
        execute("ANALYZE")


def execute(sql: str, params: Sequence[Any] = ()) -> int:
    """Run a statement, and return how many rows it changed."""
    (cursor := _cursor()).execute(sql, params)
    return int(cursor.rowcount)


def execute_many(sql: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        _cursor().executemany(sql, rows)


def fetch(sql: str, params: Sequence[Any] = ()) -> list[Row]:
    (cursor := _cursor()).execute(sql, params)
    return list(cursor.fetchall())


def _cursor() -> CursorWrapper:
    """Making a cursor costs more than most statements here, so a thread keeps one while it is good."""
    database = connections[DEFAULT_DB_ALIAS]
    made_for = (database.connection, database.force_debug_cursor, database.health_check_done)
    if getattr(_kept, "made_for", None) != made_for:
        _kept.cursor = database.cursor()
        _kept.made_for = (database.connection, database.force_debug_cursor, database.health_check_done)
    cursor: CursorWrapper = _kept.cursor
    return cursor


def table(model: type[models.Model]) -> str:
    return f'"{model._meta.db_table}"'


def columns(model: type[models.Model]) -> list[str]:
    """Its columns in order, without an `id` that the database gives out."""
    return [field.attname for field in model._meta.concrete_fields if field.attname != "id"]


def column_list(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def insert_sql(model: type[models.Model], names: Sequence[str]) -> str:
    return f"INSERT INTO {table(model)} ({column_list(names)}) VALUES ({', '.join(['%s'] * len(names))})"


def json_text(column: str, key: str) -> str:
    """SQL for one key of a JSON column. The key is spelled out, so it must be a field id."""
    if connection.vendor == "postgresql":
        return f"({column} ->> '{key}')"
    return f"json_extract({column}, '$.{key}')"


def timestamp(moment: datetime) -> str:
    """A moment as both databases take it, and as Django's ORM writes it to SQLite."""
    return str(moment.astimezone(UTC).replace(tzinfo=None))


def moment(stored: object) -> datetime:
    """The inverse of `timestamp`, for whatever either database's cursor returns."""
    value = stored if isinstance(stored, datetime) else datetime.fromisoformat(str(stored))
    return value if value.tzinfo else value.replace(tzinfo=UTC)


def storable(text: str) -> str:
    """Text for a log or the trace, which must never fail for what it holds."""
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
