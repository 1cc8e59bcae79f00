"""Steering the sandbox clock. It can be paused, sped up or moved forward, and never goes back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from mocknetsuite.account.clock import TOP_SPEED, Clock
from mocknetsuite.errors import InputError
from mocknetsuite.scripting.models import Deployment
from orchestrator.engine import pool, quiet, schedules

LONGEST_ADVANCE = timedelta(days=31)
# A jump stops this far short of the end of a rest, since the sleeper takes a moment to notice it.
GLIDE = timedelta(seconds=15)


def start_at(reading: datetime) -> None:
    Clock.objects.create(pk=1, reading=reading, read_at=timezone.now())


def wind() -> None:
    """Take a new reading, which keeps the clock at its speed."""
    with _adjusting():
        pass


def catch_up(moment: datetime) -> None:
    """Jump to that moment, unless it has passed."""
    with _adjusting() as clock:
        _stop_fast_forward(clock)
        clock.reading = max(clock.reading, moment)


def set_speed(speed: int) -> None:
    if not 0 <= speed <= TOP_SPEED:
        raise InputError(f"The clock's speed must be from 0, which pauses it, to {TOP_SPEED}.")
    with _adjusting() as clock:
        _stop_fast_forward(clock)
        clock.speed = speed


def advance(by: timedelta) -> None:
    """Move forward, running each scheduled occurrence on the way."""
    if not timedelta(0) < by <= LONGEST_ADVANCE:
        raise InputError(f"The clock moves only forward, by at most {LONGEST_ADVANCE.days} days at a time.")
    with _adjusting() as clock:
        goal = (clock.goal or clock.reading) + by
        _stop_fast_forward(clock)
        clock.goal = goal
    skip_idle_time()


def run_until_quiet(wait: timedelta | None = None, since: datetime | None = None) -> None:
    with _adjusting() as clock:
        _stop_fast_forward(clock)
        clock.quiet_since = since or clock.reading
        clock.quiet_for = wait or quiet.wait_for(Deployment.objects.all())


def skip_idle_time() -> bool:
    """In a fast-forward, jump to whatever happens next. Returns whether there was any time to skip."""
    with _adjusting() as clock:
        if not clock.fast_forwarding or (idle_until := quiet.idle_until()) is None:
            return False
        busy, before = quiet.busy(), clock.reading
        # An account with work under way is not quiet, however long that work rests.
        end = clock.goal if busy else _end(clock)
        stops = [moment for moment in (idle_until - GLIDE, schedules.next_due()) if moment]
        if end and end < min(stops):
            _stop_fast_forward(clock)
        clock.reading = max(before, min([*stops, end] if end else stops))
        return clock.reading > before


def _end(clock: Clock) -> datetime:
    if clock.quiet_since and clock.quiet_for:
        return quiet.due_at(clock.quiet_since, clock.quiet_for)
    assert clock.goal
    return clock.goal


def _stop_fast_forward(clock: Clock) -> None:
    clock.goal = clock.quiet_since = clock.quiet_for = None


@contextmanager
def _adjusting() -> Iterator[Clock]:
    with pool.locked():
        clock, real = Clock.objects.get(), timezone.now()
        clock.reading, clock.read_at = clock.time_at(real), real
        if clock.goal and clock.goal <= clock.reading:
            clock.goal = None
        yield clock
        clock.save()
