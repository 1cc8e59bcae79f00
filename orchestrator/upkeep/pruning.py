"""Deleting old traces, logs and finished work, and never a record.

Age is counted in hours of being served. By the sandbox clock a fast-forward would wipe out the morning's
work, and by the calendar a sandbox that was put aside would lose its history as soon as it was opened.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from mocknetsuite import db, world
from mocknetsuite.account import pruned
from mocknetsuite.account.models import Event, Pruned
from mocknetsuite.outside.models import Call
from mocknetsuite.scripting.models import LogEntry, Task
from orchestrator.drivers.live.world import stopping
from orchestrator.drivers.models import Heartbeat, ServedHour
from orchestrator.engine import pairs
from orchestrator.engine.models import Actor, Failure, Job, Pair, PrunedTask
from orchestrator.rehearsal.models import Borrowed

# Rows to a transaction, and the real seconds after each in which other writers get their turn.
BATCH, PAUSE = 500, 0.01
FOUND_AT_ONCE = 50_000
# A little under beat's hour, since its message may wait. A second beat's then counts for nothing.
SHORTEST_HOUR = timedelta(minutes=55)

Events = Callable[[], QuerySet[Event]]
_spared: list[Events] = []


class _CalledOff(Exception):
    """The next pruning does what this one leaves."""


def spared(events: Events) -> Events:
    """Marks a function that finds events from which a page draws a conclusion. They are never pruned."""
    _spared.append(events)
    return events


def count_hour() -> None:
    with db.transaction():
        db.lock(ServedHour.LOCK)
        if not ServedHour.objects.filter(ended_at__gt=timezone.now() - SHORTEST_HOUR).exists():
            ServedHour.objects.create(ended_at=timezone.now(), reading=world.now())


def prune(keep_days: int) -> Counter[str]:
    """Returns how many rows went, by what they are called."""
    gone: Counter[str] = Counter()
    with suppress(_CalledOff):
        if before := _move_horizon(keep_days):
            _close_tasks(before)
            for rows in _prunable(before):
                for count in _delete(rows, before):
                    gone[str(rows.model._meta.verbose_name_plural)] += count
    return gone


def _move_horizon(keep_days: int) -> datetime | None:
    with db.transaction():
        db.lock(ServedHour.LOCK)
        readings = ServedHour.objects.order_by("-pk").values_list("reading", flat=True)
        before = readings[keep_days * 24 :].first() if keep_days else world.now()
        # A live rehearsal is judged by its whole trace.
        if before is None or Borrowed.objects.exists():
            return None
        before = max(before, pruned.before() or before)
        Pruned(pk=1, before=before).save()
        ServedHour.objects.filter(reading__lt=before).delete()
        return before


def _close_tasks(before: datetime) -> None:
    for task_id in Task.objects.filter(finished_at__lt=before, pruned=None).values_list("pk", flat=True):
        counts = pairs.counts_of(task_id)
        with _turn(before):
            PrunedTask.objects.get_or_create(task_id=task_id, defaults={"counts": counts})


def _prunable(before: datetime) -> Iterator[QuerySet[Any]]:
    """A task's history goes as a whole, once the task has ended."""
    of_closed_task = Q(task__in=PrunedTask.objects.values("task"))
    old = of_closed_task | Q(task=None, at__lt=before)
    # The wait for quiet counts from the last write.
    events = Event.objects.filter(old).exclude(pk__in=Event.objects.filter(wrote=True).order_by("-at")[:1])
    for needed in _spared:
        events = events.exclude(pk__in=needed())
    yield events
    yield from (LogEntry.objects.filter(old), Call.objects.filter(old))
    yield from (model.objects.filter(of_closed_task) for model in (Pair, Failure, Job))
    yield Actor.objects.filter(finished_at__lt=before)
    yield Session.objects.filter(expire_date__lt=timezone.now())
    yield Heartbeat.objects.filter(seen_at__lt=timezone.now() - timedelta(days=1))


def _delete(rows: QuerySet[Any], before: datetime) -> Iterator[int]:
    # Found outside a transaction, since finding them can take a while.
    while found := list(rows.values_list("pk", flat=True)[:FOUND_AT_ONCE]):
        for start in range(0, len(found), BATCH):
            with _turn(before):
                _, counts = rows.model.objects.filter(pk__in=found[start : start + BATCH]).delete()
            yield counts.get(rows.model._meta.label, 0)


@contextmanager
def _turn(before: datetime) -> Iterator[None]:
    if stopping.wait(PAUSE):
        raise _CalledOff
    with db.transaction():
        db.lock(ServedHour.LOCK)
        # A snapshot has been restored, and the IDs that were found now name other rows.
        if pruned.before() != before:
            raise _CalledOff
        yield
