"""The two Celery tasks. Their messages are empty: the database says what there is to do."""

import logging
import time

from celery import shared_task
from django.db import Error as DatabaseError
from django.db import connection

from mocknetsuite import world
from mocknetsuite.account.models import Clock
from orchestrator.drivers.live import clock, leases
from orchestrator.drivers.live.world import stopping
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine import actors, pool, quiet, runner, schedules
from orchestrator.engine.models import Actor, Job

logger = logging.getLogger(__name__)

# More wait their turn, so that actors cannot take all of a worker's threads.
MOST_ACTORS = 32
# A tick keeps a fast-forward going until just before the next one is due.
TICK_SECONDS = 0.9


@shared_task(name="suitelab.work")
def work() -> None:
    """Run one job or actor, if one can start."""
    if stopping.is_set():
        return
    if claimed := pool.claim(**leases.new()) or actors.claim(MOST_ACTORS, **leases.new()):
        world.current().wake()  # another may be able to start too
        with leases.holding(claimed):
            _run(claimed)


@shared_task(name="suitelab.tick")
def tick() -> None:
    """Submit what is due, recover dead leases and wake whatever is waiting."""
    try:
        if not stopping.is_set():
            _tick()
    except DatabaseError as error:
        # A long import keeps SQLite to itself, and the next tick does what this one would have.
        logger.warning("A tick was skipped: %s", error)
        connection.close()


def _tick() -> None:
    deadline = time.monotonic() + TICK_SECONDS
    Heartbeat.beat(Heartbeat.Kind.BEAT, "beat")
    leases.recover()
    schedules.submit_due()
    if quiet.busy():
        world.current().wake()
    while Clock.objects.get().fast_forwarding and time.monotonic() < deadline and not stopping.is_set():
        if not (quiet.idle_until() and clock.skip_idle_time()):
            stopping.wait(0.05)
        schedules.submit_due()


def _run(claimed: Job | Actor) -> None:
    try:
        runner.run(claimed)
    except DatabaseError as error:
        logger.warning("%s lost the database, and will restart when its lease lapses: %s", claimed, error)
        connection.close()
    except Exception as error:
        # Running it again would only fail again.
        logger.exception("%s failed inside suitelab.", claimed)
        reason = f"An error inside suitelab: {error!r}"
        if isinstance(claimed, Job):
            pool.kill(claimed.task, reason)
        else:
            actors.end(claimed, reason)
    else:
        if stopping.is_set():
            leases.give_up(claimed)
