"""The simulated driver: virtual time, and a greenlet for each job and actor, so that only one ever runs."""

import heapq
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from random import Random

from greenlet import greenlet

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


class _Worker(greenlet):
    #: The host's CPU time that went on others' turns since its first.
    others_seconds = 0.0

    def pause(self) -> None:
        assert self.parent is not None
        since = time.thread_time()
        self.parent.switch()
        self.others_seconds += time.thread_time() - since


class Simulation:
    """A world in which time moves only when everyone is waiting. Its creator takes turns too."""

    def __init__(self, seed: int = 1, *, max_steps: int = 1_000_000, start: datetime = START) -> None:
        self.seed = seed
        self.max_steps = max_steps
        self.meddler = Meddler()
        self._now = start
        self._steps = 0
        self._database = db.database()
        # The workers share a thread of their own: its stack is larger, and Ctrl-C lands in none of them.
        self._thread = ThreadPoolExecutor(1, "simulation", db.use, (self._database,))
        #: None stands for the creator.
        self._running: _Worker | None = None
        # The counter settles ties by arrival, which is what makes a run repeatable.
        self._waiting: list[tuple[datetime, int, _Worker | None]] = []
        self._arrivals = count()
        self._woken = False
        self._next_due: datetime | None = None
        self._failure: BaseException | None = None
        self._closing = False

    @contextmanager
    def entered(self) -> Iterator["Simulation"]:
        # A scratch database is empty in a second connection, so both threads use this one.
        self._database.inc_thread_sharing()
        try:
            with world.entered(self):
                yield self
        finally:
            self._closing = True
            with self._thread:
                self._thread.submit(self._unwind).result()
            self._database.dec_thread_sharing()

    def now(self) -> datetime:
        return self._now

    def wake(self) -> None:
        self._woken = True

    def random(self, stream: str) -> Random:
        # A string seed is hashed with SHA-512, whatever PYTHONHASHSEED is.
        return Random(f"{self.seed} {stream}")

    def cpu_seconds(self) -> float:
        return time.thread_time() - (self._running.others_seconds if self._running else 0)

    def sleep(self, seconds: float) -> None:
        if self._closing:
            raise Interrupted
        self._steps += 1
        if self._steps > self.max_steps:
            self._failure = NeverSettled()
        moment = self._now + timedelta(0, seconds)
        if self._running is None:
            self._wait_until(moment, None)
            self._let_workers_run()
        elif self._nothing_happens_until(moment):
            self._now = moment
        else:
            self._wait_until(moment, self._running)
            self._running.pause()
            if self._closing:
                raise Interrupted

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

    def _nothing_happens_until(self, moment: datetime) -> bool:
        due = self._next_due and self._next_due <= moment
        return not (self._failure or self._woken or due) and moment < self._waiting[0][0]

    def _wait_until(self, moment: datetime, worker: _Worker | None) -> None:
        heapq.heappush(self._waiting, (moment, next(self._arrivals), worker))

    def _let_workers_run(self) -> None:
        # Whoever drives the simulation may have changed a schedule or the pool since its last turn.
        self._next_due, self._woken = schedules.next_due(), True
        turns = self._thread.submit(self._give_turns)
        self._failure = turns.exception() or self._failure
        if self._failure:
            raise self._failure

    def _give_turns(self) -> None:
        """Until it is the creator's turn again. Whatever ends a worker comes out here."""
        with world.entered(self):
            try:
                while (worker := self._next_to_run()) is not None:
                    self._running = worker
                    worker.switch()
            finally:
                self._running = None

    def _next_to_run(self) -> _Worker | None:
        while not (self._failure or self._closing):
            if self._woken:
                self._start_what_can_start()
            elif self._next_due and self._next_due <= self._waiting[0][0]:
                self._now = max(self._now, self._next_due)
                schedules.submit_due()
                self._next_due = schedules.next_due()
            else:
                self._now, _, worker = heapq.heappop(self._waiting)
                return worker
        return None

    def _start_what_can_start(self) -> None:
        self._woken = False
        for claim in (actors.claim, pool.claim):
            while work := claim():
                self._wait_until(self._now, _Worker(partial(self._run, work)))

    def _run(self, work: Job | Actor) -> None:
        with world.entered(self):
            runner.run(work, self.meddler)

    def _unwind(self) -> None:
        # A greenlet is true only while it is under way.
        for _, _, worker in self._waiting:
            if worker:
                # A failure here must neither strand the rest, nor hide why the simulation is ending.
                with suppress(Exception):
                    worker.switch()
