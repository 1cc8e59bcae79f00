"""A scratch account, and keeping one as a sandbox."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from mocknetsuite import db, outages, world
from mocknetsuite.errors import InputError
from mocknetsuite.records.opening import open_account
from orchestrator import datafolder
from orchestrator.drivers.live import clock
from orchestrator.drivers.simulated import START, Simulation

_NO_ROOM = (
    "The temporary folder, where a simulated account is kept, is full or cannot be written to. "
    "Make room, or set TMPDIR to another folder."
)


@contextmanager
def database(template: sqlite3.Connection | None = None) -> Iterator[None]:
    """Stand a database in for the sandbox's, on this thread. Without a template its tables are empty."""
    with opened(db.TEMPORARY) as scratch, db.standing_in(scratch):
        scratch.ensure_connection()
        # A commit may look through every cached page, so with them all in memory a long run slows down.
        scratch.connection.executescript("PRAGMA cache_size=-800; PRAGMA journal_mode=MEMORY")
        original = template or _empty()
        try:
            original.backup(scratch.connection)
        except sqlite3.OperationalError as error:
            raise InputError(_NO_ROOM) from error
        try:
            yield
        except OperationalError as error:
            if outages.full_disk(error):
                raise InputError(_NO_ROOM) from error
            raise


@contextmanager
def account(
    seed: int, max_steps: int, original: sqlite3.Connection | None = None, start: datetime = START
) -> Iterator[Simulation]:
    """A new account in virtual time, or a copy of the `original`."""
    with (
        database(original or _new_account()),
        Simulation(seed, max_steps=max_steps, start=start).entered() as simulation,
    ):
        yield simulation


@contextmanager
def opened(name: Path | str) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite database other than the sandbox's."""
    options = {"cached_statements": 512, "init_command": "PRAGMA temp_store=MEMORY"}
    settings = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options}}
    other = ConnectionHandler(settings).create_connection(DEFAULT_DB_ALIAS)
    try:
        yield other
    finally:
        # Django declines to close a database in memory.
        if other.connection:
            other.connection.close()


@cache
def _empty() -> sqlite3.Connection:
    """Made straight from the models, in a tenth of the time that migrating takes."""
    with opened(":memory:") as empty, db.standing_in(empty):
        with empty.schema_editor() as editor:
            for model in apps.get_models():
                if model._meta.can_migrate(empty):
                    editor.create_model(model)
        return image()


@cache
def _new_account() -> sqlite3.Connection:
    with database(), Simulation().entered():
        open_account()
        return image()


def image() -> sqlite3.Connection:
    """The scratch database as it is now, in memory."""
    copy = sqlite3.connect(":memory:", check_same_thread=False)
    connection.connection.backup(copy)
    return copy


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
    try:
        # Its tables are what the migrations would have made. Only a real run adds Django's permissions.
        call_command("migrate", fake=True, verbosity=0, skip_checks=True)
        call_command("migrate", verbosity=0, skip_checks=True)
    finally:
        ContentType.objects.clear_cache()
    with tempfile.TemporaryDirectory(dir=folder) as unfinished:
        datafolder.create_private(copy := Path(unfinished, datafolder.DATABASE))
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        reserve(folder)
        copy.rename(folder / datafolder.DATABASE)
