"""Replacing the sandbox's rows while its workers and its pages go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F

from mocknetsuite import db
from mocknetsuite.account import revision
from mocknetsuite.account.models import Kept
from mocknetsuite.records.opening import bring_up_to_date
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.drivers.live import clock
from orchestrator.drivers.models import ServedHour
from orchestrator.engine import actors, pool
from orchestrator.engine.models import Actor, Job
from orchestrator.rehearsal import copying


@contextmanager
def nobody_else_writing() -> Iterator[None]:
    with revision.changing():
        pool.lock()
        db.lock(ServedHour.LOCK)
        if connection.vendor == "postgresql":
            tables = ", ".join(map(db.table, copying.models(with_history=True)))
            db.execute(f"LOCK TABLE {tables} IN SHARE ROW EXCLUSIVE MODE")
            # The transaction stands idle while a large file goes to the disk.
            db.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def replace_with(snapshot: BaseDatabaseWrapper, saved_at: datetime) -> None:
    copying.copy(copying.models(with_history=True), snapshot, connections[DEFAULT_DB_ALIAS])
    _move_sequences_on()
    revision.bump()
    Kept.objects.all().delete()
    # The snapshot's history is kept for as long as if it had just been made.
    ServedHour.objects.all().delete()
    clock.catch_up(saved_at)
    _stop_all_work()
    bring_up_to_date()
    Deployment.objects.update(next_due=None)
    copying.resume_schedules()
    db.analyze()


def _stop_all_work() -> None:
    # A job that is running now may have the ID of one in the snapshot, and must not find its lease there.
    Job.objects.update(lease=F("lease") + 1)
    for task in Task.objects.filter(finished_at=None).order_by("pk"):
        pool.kill(task, "It was still running when the snapshot was saved")
    actors.stop(Actor.objects.filter(finished_at=None).values_list("pk", flat=True))


def _move_sequences_on() -> None:
    """Never back, so that no new job gets the ID of one that was running. SQLite does this by itself."""
    for model in copying.models(with_history=True) if connection.vendor == "postgresql" else ():
        if counted := model._meta.auto_field:
            last = f'(SELECT MAX("{counted.column}") FROM {db.table(model)})'
            db.execute(
                f"SELECT setval(s, GREATEST(nextval(s), {last})) FROM pg_get_serial_sequence(%s, %s) s",
                [db.table(model), counted.column],
            )
