"""A rehearsal on the sandbox itself, through Celery."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta

from django.core import serializers

from mocknetsuite import db, world
from mocknetsuite.account.models import Clock, preferences
from mocknetsuite.errors import InputError
from mocknetsuite.scripting.models import Deployment
from orchestrator.drivers.live import clock, sandbox
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine import actors, faults, quiet
from orchestrator.engine.models import Fault
from orchestrator.rehearsal import flow as flows
from orchestrator.rehearsal import installing
from orchestrator.rehearsal.models import Borrowed, Installation
from orchestrator.rehearsal.rehearsal import Plan, Rehearsal, Watcher, set_processors
from orchestrator.rehearsal.report import Report, judge

LOOK_EVERY = 0.25
# How long beat may be silent, in real seconds, before the rehearsal gives up on it.
PATIENCE = 10
# And how long it waits for earlier work.
LONGEST_WAIT = 120


def rehearse(plan: Plan, watcher: Watcher | None = None) -> Report:
    started, watcher = time.monotonic(), watcher or Watcher()
    sandbox.prepare()
    with _one_at_a_time(), _workers():
        _put_back()
        if fault := Fault.objects.filter(armed=True).first():
            raise InputError(f"A fault is armed, and would change the verdict. Disarm it first: {fault}.")
        _wait_for_beat()
        borrowed = _borrow(plan.flow)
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
            _put_back()


def clean_up_after_crash() -> None:
    with suppress(sandbox.Taken), _one_at_a_time():
        _put_back()


def keep_out_of(flow: flows.Flow) -> None:
    """Refuse a person's use of a flow while a live rehearsal has it."""
    if Borrowed.objects.exists():
        clean_up_after_crash()
    if Borrowed.objects.filter(flow=flow.id).exists():
        raise InputError(f"A live rehearsal is using the {flow.id} flow. Try again when it has ended.")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with sandbox.exclusive("rehearsal", "Another live rehearsal is running on this sandbox."):
        yield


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


def _borrow(flow: flows.Flow) -> Borrowed:
    if (variant := installing.installed_variant(flow)) is None:
        installing.switch(flow, variant := flows.DEFAULT_VARIANT)
    return Borrowed.objects.create(
        flow=flow.id,
        variant=variant,
        speed=Clock.objects.get().speed,
        processors=preferences().processors,
        customization=serializers.serialize("json", installing.customization_of(flow)),
    )


def _put_back() -> None:
    for borrowed in Borrowed.objects.all():
        flow = flows.named(borrowed.flow)
        actors.stop(borrowed.actors)
        faults.disarm(borrowed.faults)
        clock.set_speed(borrowed.speed)
        with db.transaction():
            installing.deployments_of(flow).update(is_deployed=False, next_due=None)
            for saved in serializers.deserialize("json", borrowed.customization):
                if isinstance(saved.object, Deployment):
                    saved.object.next_due = None
                saved.object.save()
            Installation(flow.id, borrowed.variant).save()
            set_processors(borrowed.processors)
            borrowed.delete()
