"""A Celery worker and beat, each on a thread of this process."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from celery.beat import Service
from celery.worker import state
from django.conf import settings
from django.db import connection
from django_celery_beat.models import IntervalSchedule, PeriodicTask
from django_celery_beat.schedulers import DatabaseScheduler

from mocknetsuite import db, world
from mocknetsuite.account.models import MOST_PROCESSORS
from orchestrator.celery import app
from orchestrator.drivers.live import clock, frozen, leases, outlasting, tasks
from orchestrator.drivers.live.world import stopping
from orchestrator.drivers.models import Heartbeat

TICK = "Submit what is due"
# Each job and actor keeps a thread while it waits, and ticks need some too. They start only when needed.
THREADS = MOST_PROCESSORS + tasks.MOST_ACTORS + 8


class _Scheduler(DatabaseScheduler):
    # Each tick borrows one from the app's pool. Beat's own waits without end for a broker that is down,
    # and fails inside kombu if Redis restarts during its first message.
    producer = None


@contextmanager
def worker() -> Iterator[None]:
    stopping.clear()
    state.should_stop = None
    controller = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    stopped = threading.Event()
    leases.take_over_from_the_dead()
    _show_life()
    clock.wind()
    # A thread for each, so that waiting for a lock that a frozen worker holds costs this one no lease.
    chores = [_show_life, clock.wind, frozen.disconnect]
    threads = [_start(chore.__name__, partial(_repeat, chore, stopped)) for chore in chores]
    threads.append(_start("worker", controller.start))
    world.current().wake()
    try:
        yield
    finally:
        stopping.set()
        state.should_stop = 0  # type: ignore[assignment]  # the exit status
        stopped.set()
        for thread in threads:
            thread.join()
        with outlasting.skipped_on_failure():
            Heartbeat.objects.filter(name=leases.worker_name()).delete()
        stopping.clear()


@contextmanager
def beat() -> Iterator[None]:
    """Beat only ticks. It cannot follow the sandbox clock, so deployments keep their own due times."""
    with db.transaction():
        db.lock("beat")
        if not PeriodicTask.objects.filter(task=tasks.tick.name).exists():
            interval = IntervalSchedule.objects.create(every=1, period=IntervalSchedule.SECONDS)
            PeriodicTask.objects.create(name=TICK, task=tasks.tick.name, interval=interval, expire_seconds=2)
    service, stopped = Service(app, max_interval=1, scheduler_cls=_Scheduler), threading.Event()

    def keep_ticking() -> None:
        # Beat lets the error out if the database fails while it reads its whole schedule.
        with outlasting.skipped_on_failure():
            service.start()
        _repeat(service.start, stopped)

    thread = _start("beat", keep_ticking)
    try:
        yield
    finally:
        stopped.set()
        service.stop()
        thread.join()


def _start(name: str, target: Callable[[], object]) -> threading.Thread:
    def run() -> None:
        try:
            target()
        finally:
            connection.close()

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


def _show_life() -> None:
    Heartbeat.beat(Heartbeat.Kind.WORKER, leases.worker_name())
    leases.renew()


def _repeat(chore: Callable[[], object], stopped: threading.Event) -> None:
    while not stopped.wait(settings.LEASE_SECONDS / 6):
        with outlasting.skipped_on_failure():
            chore()
