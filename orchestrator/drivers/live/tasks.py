"""The two Celery tasks. Their messages are empty: the database says what there is to do."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.db import Error as DatabaseError
from django.db import close_old_connections

from mocknetsuite import outages, world
from mocknetsuite.account.models import Clock
from orchestrator.drivers.live import clock, leases, outlasting
from orchestrator.drivers.live.world import stopping
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine import actors, pool, quiet, runner, schedules
from orchestrator.engine.models import Actor, Job

logger = logging.getLogger(__name__)

# More wait their turn, so that actors cannot take all of a worker's threads.
MOST_ACTORS = 32
# A tick keeps a fast-forward going until just before the next one is due.
TICK_SECONDS = 0.9

_ticking = threading.Lock()


@shared_task(name="suitelab.work")
def work() -> None:
    """Run one job or actor, if one can start."""
    if stopping.is_set():
        return
    # If the answer to a claim's commit is lost, nobody renews that lease, and it lapses.
    with _connected():
        if claimed := pool.claim(**leases.new()) or actors.claim(MOST_ACTORS, **leases.new()):
            with leases.holding(claimed):
                world.current().wake()  # another may be able to start too
                _run(claimed)


@shared_task(name="suitelab.tick")
def tick() -> None:
    """Submit what is due, recover dead leases and wake whatever is waiting."""
    if stopping.is_set():
        return
    with _connected():
        Heartbeat.beat(Heartbeat.Kind.BEAT, "beat")
        # Behind a frozen worker's lock, ticks would otherwise pile up, each with a connection.
        if _ticking.acquire(blocking=False):
            try:
                _tick()
            finally:
                _ticking.release()


@contextmanager
def _connected() -> Iterator[None]:
    with outlasting.skipped_on_failure():
        # As before a request: this thread may have been idle since before the database restarted.
        close_old_connections()
        yield


def _tick() -> None:
    deadline = time.monotonic() + TICK_SECONDS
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
        # After any other failure, such as a full disk, the wait for the lease to lapse spaces the attempts.
        if not outages.lost_database(error):
            raise
        outlasting.retried(lambda: leases.give_up(claimed))
    except Exception as error:
        logger.exception("%s failed inside suitelab.", claimed)
        _fail(claimed, f"An error inside suitelab: {error!r}")
    else:
        if stopping.is_set():
            leases.give_up(claimed)


def _fail(claimed: Job | Actor, reason: str) -> None:
    """Running it again would only fail again."""
    with pool.locked():
        if not leases.is_held(claimed):
            return
        if isinstance(claimed, Job):
            pool.kill(claimed.task, reason)
        else:
            actors.end(claimed, reason)
