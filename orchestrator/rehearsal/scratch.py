"""A scratch account in memory, and keeping one as a sandbox."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from mocknetsuite import world
from mocknetsuite.errors import InputError
from orchestrator import datafolder
from orchestrator.drivers.live import clock

_template: sqlite3.Connection | None = None


@contextmanager
def database() -> Iterator[None]:
    """Stand a migrated, empty database in for the sandbox's, on this thread."""
    try:
        with opened(":memory:") as scratch, standing_in(scratch):
            _migrate()
            yield
    finally:
        ContentType.objects.clear_cache()


@contextmanager
def opened(name: Path | str) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite database other than the sandbox's."""
    settings = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": name}}
    other = ConnectionHandler(settings).create_connection(DEFAULT_DB_ALIAS)
    try:
        yield other
    finally:
        # Django declines to close a database in memory.
        if other.connection:
            other.connection.close()


@contextmanager
def standing_in(other: BaseDatabaseWrapper) -> Iterator[None]:
    sandbox, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = sandbox


def _migrate() -> None:
    """Migrating takes half a second and copying a millisecond, so a process migrates only once."""
    global _template
    connection.ensure_connection()
    if _template is None:
        call_command("migrate", verbosity=0, skip_checks=True)
        _template = sqlite3.connect(":memory:", check_same_thread=False)
        connection.connection.backup(_template)
    else:
        _template.backup(connection.connection)


def reserve(folder: Path) -> None:
    """Find out before a long run whether its end state can be kept there."""
    try:
        if (folder / datafolder.DATABASE).exists():
            raise InputError(f"{folder} already holds a sandbox, and --keep never overwrites one.")
        datafolder.create(folder)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"A sandbox cannot be kept in {folder}: {error.strerror}.") from None


def keep(folder: Path) -> None:
    clock.start_at(world.now())
    with tempfile.TemporaryDirectory(dir=folder) as unfinished:
        datafolder.create_private(copy := Path(unfinished, datafolder.DATABASE))
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        reserve(folder)
        copy.rename(folder / datafolder.DATABASE)
