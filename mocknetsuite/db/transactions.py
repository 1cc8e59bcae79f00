"""Short write transactions."""

import threading
import zlib
from contextlib import AbstractContextManager
from typing import Any

from django.db.transaction import atomic

from mocknetsuite.db.connection import thread
from mocknetsuite.db.statements import execute

# SQLite's busy handler polls, and can starve one thread for seconds. A lock makes them take turns.
_sqlite_writer = threading.Lock()


def transaction() -> AbstractContextManager[None]:
    if thread.database.vendor == "sqlite" and not thread.database.in_atomic_block:
        return _SQLiteTransaction()
    return atomic()


class _SQLiteTransaction:
    """What an outermost `atomic()` does, at far less cost, and with a process's writers taking turns."""

    def __enter__(self) -> None:
        self._database: Any = thread.database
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
    if thread.database.vendor == "postgresql":
        execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(%s)", [zlib.crc32(name.encode())])
