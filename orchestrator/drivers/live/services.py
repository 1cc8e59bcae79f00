"""A Celery worker and beat, each on a thread of this process."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from celery.beat import Service
from celery.worker import state
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django_celery_beat.models import IntervalSchedule, PeriodicTask
from django_celery_beat.schedulers import DatabaseScheduler

from mocknetsuite import db, world
from mocknetsuite.account.models import MOST_PROCESSORS
from orchestrator.celery import app
from orchestrator.drivers.live import clock, leases, tasks
from orchestrator.drivers.live.world import stopping
from orchestrator.drivers.models import Heartbeat

logger = logging.getLogger(__name__)

TICK = "Submit what is due"
# Each job and actor keeps a thread while it waits, and ticks need some too. They start only when needed.
THREADS = MOST_PROCESSORS + tasks.MOST_ACTORS + 8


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
    _show_life()
    threads = [_start("worker", controller.start), _start("leases", lambda: _keep_showing_life(stopped))]
    world.current().wake()
    try:
        yield
    finally:
        stopping.set()
        state.should_stop = 0  # type: ignore[assignment]  # the exit status
        stopped.set()
        for thread in threads:
            thread.join()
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
    service = Service(app, max_interval=1, scheduler_cls=DatabaseScheduler)
    thread = _start("beat", service.start)
    try:
        yield
    finally:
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
    leases.renew()
    clock.wind()
    Heartbeat.beat(Heartbeat.Kind.WORKER, leases.worker_name())


def _keep_showing_life(stopped: threading.Event) -> None:
    while not stopped.wait(settings.LEASE_SECONDS / 6):
        try:
            _show_life()
        except DatabaseError as error:
            logger.warning("Leases could not be renewed: %s", error)
            connection.close()
