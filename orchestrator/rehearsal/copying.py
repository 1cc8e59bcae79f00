"""What a copy of the sandbox holds, and making one from or into either database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BinaryField, Model

from mocknetsuite import db, world
from mocknetsuite.account import revision
from mocknetsuite.account.revision import Customization
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.drivers.simulated import Simulation
from orchestrator.rehearsal import scratch

# What is copied is named, so that a new table of credentials or history stays behind until someone decides.
_APPS = ("mocknetsuite.records", "mocknetsuite.cabinet", "orchestrator.flows.")
_MODELS = (
    *("scripting.Loaded", "scripting.Task", "scripting.WorkflowInstance"),
    *("outside.HttpRule", "outside.SftpRule", "rehearsal.Installation"),
)
# In the order in which a step writes them, which is the order in which to lock them.
_HISTORY = (
    *("engine.Progress", "engine.Job", "engine.Pair", "engine.Failure", "scripting.LogEntry"),
    *("account.Email", "account.Attachment", "outside.Call", "account.Event"),
    *("account.Pruned", "engine.PrunedTask"),
)
_BATCH = 2_000


@contextmanager
def of_sandbox(seed: int, max_steps: int) -> Iterator[Simulation]:
    """Its clock starts where the sandbox's stands. It has no unfinished task, and its schedules are off."""
    sandbox, now = connections[DEFAULT_DB_ALIAS], world.now()
    with scratch.database():
        with at_one_moment(sandbox), db.transaction():
            copy(models(), sandbox, connections[DEFAULT_DB_ALIAS])
            revision.bump()
        with Simulation(seed, max_steps=max_steps, start=now).entered() as simulation:
            Task.objects.filter(finished_at=None).delete()
            Deployment.objects.update(next_due=None)
            yield simulation


def resume_schedules() -> None:
    for deployment in Deployment.objects.filter(status=Deployment.Status.SCHEDULED):
        deployment.save()


def models(*, with_history: bool = False) -> list[type[Model]]:
    return [*filter(_is_copied, apps.get_models()), *map(apps.get_model, _HISTORY if with_history else ())]


def _is_copied(model: type[Model]) -> bool:
    named = model._meta.label in _MODELS or model.__module__.startswith(_APPS)
    return not model._meta.proxy and (named or issubclass(model, Customization))


@contextmanager
def at_one_moment(sandbox: BaseDatabaseWrapper) -> Iterator[None]:
    """Every table as it was at one moment, while the sandbox's own work goes on."""
    # Not atomic(), which on SQLite would take the write lock.
    with sandbox.cursor() as cursor:
        cursor.execute("BEGIN" if sandbox.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def copy(tables: Sequence[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows with the source's. The target must be in a transaction."""
    with target.cursor() as writer:
        for model in reversed(tables):
            writer.execute(f"DELETE FROM {db.table(model)}")
        for model in tables:
            columns = [str(field.column) for field in model._meta.concrete_fields]
            with source.chunked_cursor() as reader:
                reader.execute(f"SELECT {db.column_list(columns)} FROM {db.table(model)}")
                # A row with a file in it can be megabytes long.
                has_files = any(isinstance(field, BinaryField) for field in model._meta.concrete_fields)
                while rows := reader.fetchmany(10 if has_files else _BATCH):
                    writer.executemany(
                        db.insert_sql(model, columns), [list(map(_portable, row)) for row in rows]
                    )


def _portable(value: Any) -> Any:
    if isinstance(value, datetime):
        return db.timestamp(db.moment(value))
    return str(value) if isinstance(value, Decimal | time) else value
