"""Going on after the database has failed: by skipping a turn, or by waiting for it to come back."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from mocknetsuite import outages
from orchestrator.drivers.live.world import LOOK_EVERY, stopping

logger = logging.getLogger(__name__)

T = TypeVar("T")

# How long the database or beat may be away in mid-run, in real seconds.
LONGEST_OUTAGE = 120


@contextmanager
def skipped_on_failure() -> Iterator[None]:
    """For work that comes round again. A long import, too, keeps SQLite to itself."""
    try:
        yield
    except DatabaseError as error:
        logger.warning("The database failed: %s", error, exc_info=bool(outages.explain(error)))
        connection.close()


def retried(work: Callable[[], T]) -> T:
    """Do it from the top each time that the database comes back. Its last commit may have been made."""
    while True:
        try:
            return work()
        except DatabaseError as error:
            if not outages.lost_database(error):
                raise
            logger.warning("Waiting for the database.", exc_info=True)
            if not _comes_back():
                raise


def _comes_back() -> bool:
    deadline = time.monotonic() + LONGEST_OUTAGE
    while time.monotonic() < deadline and not stopping.wait(LOOK_EVERY):
        with suppress(DatabaseError):
            connection.close()
            connection.ensure_connection()
            return True
    return False
