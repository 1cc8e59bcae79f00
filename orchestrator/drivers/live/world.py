"""The world in which the sandbox runs."""

import logging
import threading
import time
from contextvars import ContextVar
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from mocknetsuite import quick
from mocknetsuite.account.models import Clock
from mocknetsuite.errors import Interrupted

logger = logging.getLogger(__name__)

#: Set while this process's worker shuts down. Its jobs end at their next step.
stopping = threading.Event()

#: Set once this thread's job or actor has been taken from it, so that it does not sleep on for nothing.
lease_lost: ContextVar[threading.Event | None] = ContextVar("lease_lost", default=None)

# A sleeper looks at the clock this often, in real seconds, since a person may change its speed.
LOOK_EVERY = 0.25


class LiveWorld:
    def now(self) -> datetime:
        return _clock().time_at(timezone.now())

    def sleep(self, seconds: float) -> None:
        due = None
        lost = lease_lost.get()
        while not (stopping.is_set() or (lost and lost.is_set())):
            if not seconds:
                return
            clock = _clock()
            now = clock.time_at(timezone.now())
            due = due or now + timedelta(seconds=seconds)
            if now >= due:
                return
            remaining = (due - now).total_seconds() / clock.rate if clock.rate else LOOK_EVERY
            if not stopping.wait(min(remaining, LOOK_EVERY)) and remaining < LOOK_EVERY:
                return
        raise Interrupted

    def wake(self) -> None:
        transaction.on_commit(_send)

    def random(self, stream: str) -> Random:
        return Random(stream)

    def cpu_seconds(self) -> float:
        return time.thread_time()


def _clock() -> Clock:
    """Read at every step, so without the ORM."""
    return quick.get(Clock, 1)


def _send() -> None:
    # Imported here, so that a simulated rehearsal never pays for loading Celery's app.
    from kombu.exceptions import OperationalError

    from orchestrator.celery import app

    try:
        app.send_task("suitelab.work", retry=False)
    except OperationalError:
        # The work is in the database, and the next tick will find it.
        logger.warning("No worker could be woken.", exc_info=True)
