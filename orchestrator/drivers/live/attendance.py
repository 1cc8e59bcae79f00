"""For a command that waits on the sandbox: seeing to it that a worker and beat are there."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from mocknetsuite.errors import InputError
from orchestrator.drivers.live import broker
from orchestrator.drivers.live.outlasting import LONGEST_OUTAGE
from orchestrator.drivers.models import Heartbeat

LOOK_EVERY = 0.25
# How long beat may be silent, in real seconds, before a command declines to start.
PATIENCE = 10


@contextmanager
def workers() -> Iterator[None]:
    # Imported here, so that only a command that needs it pays for loading Celery's worker.
    from orchestrator.drivers.live import services

    broker.require()
    with ExitStack() as embedded:
        if not Heartbeat.alive(Heartbeat.Kind.WORKER):
            embedded.enter_context(services.worker())
            embedded.enter_context(services.beat())
        yield


def pause() -> None:
    """Between two looks at a run that is under way. Beat gets the time to be started again."""
    time.sleep(LOOK_EVERY)
    wait_for_beat(LONGEST_OUTAGE)


def wait_for_beat(patience: float = PATIENCE) -> None:
    deadline = time.monotonic() + patience
    while not Heartbeat.alive(Heartbeat.Kind.BEAT):
        if time.monotonic() > deadline:
            raise InputError(
                "Beat is not ticking, so no schedule would run. Check that `suitelab beat` and a worker are "
                "running, and that beat's periodic task is enabled."
            )
        time.sleep(LOOK_EVERY)
