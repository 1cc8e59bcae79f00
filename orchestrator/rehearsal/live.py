"""A rehearsal on the sandbox itself, through Celery."""

import time
from datetime import timedelta

from mocknetsuite import db, world
from mocknetsuite.account.models import Clock
from mocknetsuite.errors import InputError
from orchestrator.drivers.live import clock, sandbox
from orchestrator.drivers.live.attendance import pause, wait_for_beat, workers
from orchestrator.drivers.live.outlasting import retried
from orchestrator.engine import quiet
from orchestrator.engine.models import Fault
from orchestrator.rehearsal import borrowing, installing
from orchestrator.rehearsal import flow as flows
from orchestrator.rehearsal.models import Borrowed
from orchestrator.rehearsal.rehearsal import Plan, Rehearsal, Watcher
from orchestrator.rehearsal.report import Report, judge

# How long a rehearsal waits for earlier work, in real seconds.
LONGEST_WAIT = 120


def rehearse(plan: Plan, watcher: Watcher | None = None) -> Report:
    if not isinstance(plan.flow, flows.Flow):
        raise InputError(
            "--live takes only a built-in flow, since a file's project and records could not be taken out of "
            "the sandbox again. To look at its end state in a browser, use --keep."
        )
    started, watcher = time.monotonic(), watcher or Watcher()
    sandbox.prepare()
    with borrowing.one_at_a_time(), workers():
        try:
            rehearsal, borrowed = retried(lambda: _set_up(plan, watcher))
            settled = retried(lambda: _play_out(rehearsal, borrowed))
            return retried(lambda: _judge(rehearsal, borrowed, started, settled=settled))
        finally:
            retried(borrowing.put_back)


def _set_up(plan: Plan, watcher: Watcher) -> tuple[Rehearsal, Borrowed]:
    """Begun again, it makes new records, and leaves those of the first attempt as Ctrl-C would."""
    assert isinstance(plan.flow, flows.Flow)
    borrowing.put_back()
    if fault := Fault.objects.filter(armed=True).first():
        raise InputError(f"A fault is armed, and would change the verdict. Disarm it first: {fault}.")
    wait_for_beat()
    borrowed = borrowing.borrow(plan.flow)
    _let_earlier_work_finish(plan.flow, watcher)
    # Paused, so that no time passes while the records are made.
    clock.set_speed(0)
    rehearsal = Rehearsal(plan, watcher)
    with borrowing.noting_what_starts(borrowed):
        rehearsal.begin()
    retried(db.analyze)
    return rehearsal, borrowed


def _judge(rehearsal: Rehearsal, borrowed: Borrowed, started: float, *, settled: bool) -> Report:
    borrowing.check(borrowed)
    return judge(rehearsal, "live", time.monotonic() - started, settled=settled)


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
        pause()


def _play_out(rehearsal: Rehearsal, borrowed: Borrowed) -> bool:
    borrowing.check(borrowed)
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
            pause()
            rehearsal.show_progress()
            if rehearsal.steps_taken() > rehearsal.plan.max_steps:
                return False
