"""A rehearsal on the sandbox itself, through Celery."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from mocknetsuite import db, world
from mocknetsuite.account.models import Clock
from mocknetsuite.errors import InputError
from orchestrator.drivers.live import clock, sandbox
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine import quiet
from orchestrator.engine.models import Fault
from orchestrator.rehearsal import borrowing, installing
from orchestrator.rehearsal import flow as flows
from orchestrator.rehearsal.rehearsal import Plan, Rehearsal, Watcher
from orchestrator.rehearsal.report import Report, judge

LOOK_EVERY = 0.25
# How long beat may be silent, in real seconds, before the rehearsal gives up on it.
PATIENCE = 10
# And how long it waits for earlier work.
LONGEST_WAIT = 120


def rehearse(plan: Plan, watcher: Watcher | None = None) -> Report:
    started, watcher = time.monotonic(), watcher or Watcher()
    sandbox.prepare()
    with borrowing.one_at_a_time(), _workers():
        borrowing.put_back()
        if fault := Fault.objects.filter(armed=True).first():
            raise InputError(f"A fault is armed, and would change the verdict. Disarm it first: {fault}.")
        _wait_for_beat()
        borrowed = borrowing.borrow(plan.flow)
        try:
            _let_earlier_work_finish(plan.flow, watcher)
            # Paused, so that no time passes while the records are made.
            clock.set_speed(0)
            rehearsal = Rehearsal(plan, watcher)
            try:
                rehearsal.begin()
            finally:
                borrowed.actors, borrowed.faults = rehearsal.actors, rehearsal.faults
                borrowed.save()
            db.analyze()
            settled = _play_out(rehearsal)
            return judge(rehearsal, "live", time.monotonic() - started, settled=settled)
        finally:
            borrowing.put_back()


@contextmanager
def _workers() -> Iterator[None]:
    # Imported here, so that only a live rehearsal pays for loading Celery's worker.
    from orchestrator.drivers.live import services

    with ExitStack() as embedded:
        if not Heartbeat.alive(Heartbeat.Kind.WORKER):
            embedded.enter_context(services.worker())
            embedded.enter_context(services.beat())
        yield


def _wait_for_beat() -> None:
    deadline = time.monotonic() + PATIENCE
    while not Heartbeat.alive(Heartbeat.Kind.BEAT):
        if time.monotonic() > deadline:
            raise InputError(
                "Beat is not ticking, so no schedule would run. Check that `suitelab beat` and a worker are "
                "running, and that beat's periodic task is enabled."
            )
        time.sleep(LOOK_EVERY)


def _let_earlier_work_finish(flow: flows.Flow, watcher: Watcher) -> None:
    """It would change the verdict, and the rehearsal's variant and faults would change it."""
    wait = quiet.wait_for(installing.deployments_of(flow))
    long_ago, deadline = world.now() - wait, time.monotonic() + LONGEST_WAIT
    while not quiet.is_quiet(long_ago, wait):
        if time.monotonic() > deadline:
            raise InputError("The sandbox is busy with earlier work. Rehearse when it is quiet.")
        watcher.update("Waiting for the sandbox to be quiet", None)
        if not Clock.objects.get().fast_forwarding:
            clock.run_until_quiet(wait, since=long_ago)
        time.sleep(LOOK_EVERY)
        _wait_for_beat()


def _play_out(rehearsal: Rehearsal) -> bool:
    while True:
        # Asked for again if a person takes the clock over, since only the end may be judged.
        if rehearsal.judge_after:
            remaining = rehearsal.started_at + rehearsal.judge_after - world.now()
            if remaining <= timedelta(0):
                return True
            clock.advance(remaining)
        elif not quiet.is_quiet(rehearsal.started_at, rehearsal.quiet_wait):
            clock.run_until_quiet(rehearsal.quiet_wait, since=rehearsal.started_at)
        else:
            return True
        while Clock.objects.get().fast_forwarding:
            time.sleep(LOOK_EVERY)
            _wait_for_beat()
            rehearsal.show_progress()
            if rehearsal.steps_taken() > rehearsal.plan.max_steps:
                return False
