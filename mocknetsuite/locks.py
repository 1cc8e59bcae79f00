"""Locks that last through many transactions, hold across processes, and die with their holder."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from filelock import FileLock, Timeout

from mocknetsuite import db

# Simulated actors share one connection, which PostgreSQL would let take its own lock twice.
_in_this_process: dict[str, threading.Lock] = {}


@contextmanager
def if_free(name: str) -> Iterator[bool]:
    """Hold `name` unless someone else does, and say which. It never waits."""
    own = _in_this_process.setdefault(name, threading.Lock())
    if not own.acquire(blocking=False):
        yield False
        return
    try:
        with _advisory(name) if connection.vendor == "postgresql" else _beside_sqlite(name) as held:
            yield held
    finally:
        own.release()


@contextmanager
def _advisory(name: str) -> Iterator[bool]:
    key = [zlib.crc32(name.encode())]
    [(held,)] = db.fetch("SELECT pg_try_advisory_lock(%s)", key)
    try:
        yield held
    finally:
        if held:
            db.execute("SELECT pg_advisory_unlock(%s)", key)


@contextmanager
def _beside_sqlite(name: str) -> Iterator[bool]:
    if db.is_private():
        yield True
        return
    try:
        held = FileLock(f"{connection.settings_dict['NAME']}.{name}.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        yield False
        return
    with held:
        yield True
