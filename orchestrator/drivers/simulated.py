"""The simulated driver: virtual time, and threads that pass one baton so that only one ever runs."""

import heapq
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from mocknetsuite import db, world
from mocknetsuite.errors import Interrupted
from orchestrator.engine import actors, pool, quiet, runner, schedules
from orchestrator.engine.lease import Meddler
from orchestrator.engine.models import Actor, Job

# A Monday, at five past nine in the account's zone.
START = datetime(2027, 1, 4, 17, 5, tzinfo=UTC)
LOOK_EVERY = timedelta(minutes=1)


class NeverSettled(Exception):
    """The account passed its cap on steps."""


class _Baton:
    """One thread's turn to run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lock.acquire()

    def give(self) -> None:
        with suppress(RuntimeError):  # given twice, which only shutting down can do
            self._lock.release()

    def wait(self) -> None:
        self._lock.acquire()


class Simulation:
    """A world in which time moves only when everyone is waiting. Its creator's thread takes turns too."""

    def __init__(self, seed: int = 1, *, max_steps: int = 1_000_000, start: datetime = START) -> None:
        self.seed = seed
        self.max_steps = max_steps
        self.meddler = Meddler()
        self._now = start
        self._steps = 0
        self._connection = db.database()
        self._main = self._running = _Baton()
        self._threads: dict[_Baton, threading.Thread] = {}
        # The counter settles ties by arrival, which is what makes a run repeatable.
        self._waiting: list[tuple[datetime, int, _Baton]] = []
        self._arrivals = count()
        self._woken = False
        self._next_due: datetime | None = None
        self._failure: BaseException | None = None
        self._closing = False

    @contextmanager
    def entered(self) -> Iterator["Simulation"]:
        # An in-memory database is empty in a second connection, so all threads use this one.
        self._connection.inc_thread_sharing()
        try:
            with world.entered(self):
                yield self
        finally:
            self._close()
            self._connection.dec_thread_sharing()

    def now(self) -> datetime:
        return self._now

    def wake(self) -> None:
        self._woken = True

    def random(self, stream: str) -> Random:
        # A string seed is hashed with SHA-512, whatever PYTHONHASHSEED is.
        return Random(f"{self.seed} {stream}")

    def sleep(self, seconds: float) -> None:
        if self._closing:
            raise Interrupted
        mine = self._running
        if mine is self._main:
            # Whoever drives the simulation may have changed a schedule or the pool since its last turn.
            self._next_due, self._woken = schedules.next_due(), True
        self._steps += 1
        if self._steps > self.max_steps:
            self._failure = NeverSettled()
        self._wait_until(self._now + timedelta(seconds=seconds), mine)
        self._running = self._next_to_run()
        if self._running is not mine:
            self._running.give()
            mine.wait()
        if self._closing:
            raise Interrupted
        if self._failure:
            raise self._failure

    def run_until(self, moment: datetime, watch: Callable[[], None] = lambda: None) -> None:
        while self._now < moment:
            self.sleep(min(moment - self._now, LOOK_EVERY).total_seconds())
            watch()

    def run_until_quiet(
        self,
        wait: timedelta = quiet.SHORTEST_WAIT,
        watch: Callable[[], None] = lambda: None,
        since: datetime | None = None,
    ) -> None:
        since = since or self._now
        while (busy := quiet.busy()) or self._now < quiet.due_at(since, wait):
            until = self._now + LOOK_EVERY if busy else quiet.due_at(since, wait)
            self.sleep((min(until, self._next_due or until) - self._now).total_seconds())
            watch()

    def _wait_until(self, moment: datetime, baton: _Baton) -> None:
        heapq.heappush(self._waiting, (moment, next(self._arrivals), baton))

    def _next_to_run(self) -> _Baton:
        try:
            while not self._failure:
                if self._woken:
                    self._start_what_can_start()
                elif self._next_due and self._next_due <= self._waiting[0][0]:
                    self._now = max(self._now, self._next_due)
                    schedules.submit_due()
                    self._next_due = schedules.next_due()
                else:
                    self._now, _, baton = heapq.heappop(self._waiting)
                    return baton
        except Exception as error:
            self._failure = error
        return self._main

    def _start_what_can_start(self) -> None:
        self._woken = False
        for claim in (actors.claim, pool.claim):
            while work := claim():
                baton = _Baton()
                self._threads[baton] = threading.Thread(target=self._run, args=(work, baton), daemon=True)
                self._threads[baton].start()
                self._wait_until(self._now, baton)

    def _run(self, work: Job | Actor, baton: _Baton) -> None:
        db.use(self._connection)
        baton.wait()
        with world.entered(self):
            try:
                if not self._closing:
                    runner.run(work, self.meddler)
            except BaseException as error:  # whatever ends this thread, the baton must be passed on
                self._failure = error
            if not self._closing:
                del self._threads[baton]
                self._running = self._next_to_run()
                self._running.give()

    def _close(self) -> None:
        """Unwind the threads that are left, one at a time, starting with any that is in mid-turn."""
        self._closing = True
        while self._threads:
            baton = self._running if self._running in self._threads else next(iter(self._threads))
            thread = self._threads[baton]
            baton.give()
            thread.join()
            self._threads.pop(baton, None)
