"""A snapshot's file: a SQLite database, made by the migrations of the apps whose tables it holds."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.transaction import atomic

from mocknetsuite import db, outages, world
from mocknetsuite.account.models import Clock
from mocknetsuite.errors import InputError
from orchestrator import datafolder
from orchestrator.drivers.live import clock
from orchestrator.rehearsal import copying, scratch

# SQLite keeps this in a file's header, to tell whose format it is.
APPLICATION_ID = int.from_bytes(b"SLab")


def create(file: Path) -> None:
    """An empty one. This takes a second, so it comes before the sandbox is held still."""
    datafolder.create_private(file)
    file.write_bytes(_empty())


def fill(file: Path) -> None:
    """The caller holds the sandbox still. History goes too, since it names records by their IDs."""
    sandbox, now = connections[DEFAULT_DB_ALIAS], world.now()
    with scratch.opened(file) as snapshot, db.standing_in(snapshot), atomic():
        copying.copy(copying.models(with_history=True), sandbox, snapshot)
        clock.start_at(now)


@contextmanager
def brought_up_to_date(file: Path, copy: Path) -> Iterator[tuple[BaseDatabaseWrapper, datetime]]:
    """Open a migrated copy of it, and say what the clock read when it was saved."""
    shutil.copyfile(file, copy)
    with scratch.opened(copy) as snapshot:
        try:
            with db.standing_in(snapshot):
                _check(file)
                _migrate(snapshot, file.stem)
                for model in copying.models(with_history=True):
                    model._base_manager.first()  # fails if a table or a column is missing
                saved_at = Clock.objects.get().reading
        except (DatabaseError, Clock.DoesNotExist) as error:
            if outages.explain(error):
                raise
            raise InputError(f"The snapshot {file} is damaged: {error}") from None
        yield snapshot, saved_at


def _check(file: Path) -> None:
    if db.fetch("PRAGMA application_id") != [(APPLICATION_ID,)]:
        raise InputError(f"{file} is not a snapshot of a sandbox.")
    if (verdict := db.fetch("PRAGMA integrity_check(1)")[0][0]) != "ok":
        raise DatabaseError(verdict.splitlines()[-1])


def _migrate(snapshot: BaseDatabaseWrapper, name: str = "") -> None:
    # Not the migrate command, whose signals would fill the content types' cache, which threads share.
    executor = MigrationExecutor(snapshot)
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        raise InputError(f"The snapshot {name!r} was saved by a newer suitelab. Upgrade to restore it.")
    apps = {model._meta.app_label for model in copying.models(with_history=True)}
    if plan := executor.migration_plan(
        [leaf for leaf in executor.loader.graph.leaf_nodes() if leaf[0] in apps]
    ):
        executor.migrate(None, plan)


@cache
def _empty() -> bytes:
    with scratch.opened(":memory:") as snapshot, db.standing_in(snapshot):
        _migrate(snapshot)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        return bytes(snapshot.connection.serialize())
