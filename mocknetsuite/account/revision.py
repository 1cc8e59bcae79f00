"""Caching for customization, which every step reads and almost nothing writes.

Each change gives the account a new revision, so every process notices with one small query.
"""

import functools
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

from django.db import models

from mocknetsuite import db

P = ParamSpec("P")
T = TypeVar("T")

_pinned: ContextVar[str | None] = ContextVar("revision", default=None)


class Revision(models.Model):
    # Not a counter: one process may open several accounts, and a rollback would reuse a number.
    token = models.CharField(max_length=32)


_LATEST = f"SELECT token FROM {db.table(Revision)}"


class Customization(models.Model):
    """A row that `cached` readers depend on. After a bulk update or delete, call `bump` yourself."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        with db.transaction():
            bump()
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with db.transaction():
            bump()
            return super().delete(*args, **kwargs)


def hold(*, alone: bool = False) -> None:
    """Saves share this lock, and whoever may change a field's type takes it alone.

    Take it before any other, and `alone` from the start if at all, or two transactions can deadlock.
    """
    db.lock("customization", shared=not alone)


@contextmanager
def changing() -> Iterator[None]:
    """A transaction that sees the latest customization, and during which nobody else saves."""
    with pinned(), db.transaction():
        hold(alone=True)
        bump()
        yield


def bump() -> None:
    hold()
    vars(db.database()).pop("revision", None)
    token = uuid.uuid4().hex
    db.execute(
        f"{db.insert_sql(Revision, ['id', 'token'])} ON CONFLICT (id) DO UPDATE SET token = excluded.token",
        [1, token],
    )
    if _pinned.get():
        _pinned.set(token)


def current() -> str:
    return _pinned.get() or _latest()


def _latest() -> str:
    kept: dict[str, str] = vars(database := db.database())
    if "revision" in kept:
        return kept["revision"]
    token: str = rows[0][0] if (rows := db.fetch(_LATEST)) else "none"
    # Only `bump` can change a scratch account's, unless this transaction has and is then undone.
    if database.settings_dict["NAME"] == db.TEMPORARY and not database.in_atomic_block:
        kept["revision"] = token
    return token


class pinned:  # noqa: N801
    """Look at the revision once for a whole script call or request. It is also a decorator."""

    def __enter__(self) -> None:
        self._token = None if _pinned.get() else _pinned.set(_latest())

    def __exit__(self, *_: object) -> None:
        if self._token:
            _pinned.reset(self._token)

    def __call__(self, function: Callable[P, T]) -> Callable[P, T]:
        @functools.wraps(function)
        def pinning(*args: P.args, **kwargs: P.kwargs) -> T:
            if _pinned.get():
                return function(*args, **kwargs)
            with pinned():
                return function(*args, **kwargs)

        return pinning


def refresh() -> bool:
    """Pin the latest revision, and say whether it is another.

    Whatever reads or writes records needs it, since another worker may have given a field its type.
    """
    if (before := _pinned.get()) is None:
        return False
    if (latest := _latest()) != before:
        _pinned.set(latest)
    return latest != before


@pinned()
def consistently(read: Callable[[], T]) -> T:
    """What `read` gives, or raises, when the customization stays as it was throughout."""
    while True:
        try:
            found = read()
        except Exception:
            if not refresh():
                raise
        else:
            if not refresh():
                return found


def cached(read: Callable[[], T]) -> Callable[[], T]:
    """Keep what `read` returns until the customization changes. Callers must not alter it."""
    by_revision: Callable[[str], list[T]] = functools.lru_cache(maxsize=4)(lambda revision: [])

    @functools.wraps(read)
    def reader() -> T:
        # Threads that miss at once each get their own reading, and all must use the first.
        if not (readings := by_revision(current())):
            readings.append(read())
        return readings[0]

    return reader
