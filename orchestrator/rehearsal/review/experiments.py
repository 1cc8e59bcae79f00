"""An experiment, and carrying one out on a fresh copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from mocknetsuite.account import trace
from mocknetsuite.account.models import Account
from mocknetsuite.records import store
from mocknetsuite.records.models import Sequence
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.drivers.simulated import NeverSettled, Simulation
from orchestrator.engine.models import Fault
from orchestrator.rehearsal.review import books
from orchestrator.rehearsal.review.bench import Bench
from orchestrator.rehearsal.review.trials import Trial, observe
from orchestrator.rehearsal.run.request import start

# A review runs the script some thirty times, so it gives up on a chain of tasks sooner than a run does.
MOST_TASKS = 200
# Enough to move every digit of a time of day but the hour's.
_LATER = timedelta(seconds=61.137)


@dataclass(frozen=True)
class Experiment:
    #: What it is one of, such as "repeat" or "overlap".
    kind: str
    #: What happens in it, in words that can follow "with".
    name: str
    #: The stage in which its fault is to strike, and the fault's own fields.
    stage: str = ""
    fault: dict[str, Any] | None = None
    params: dict[str, Any] = field(default_factory=dict)
    #: When a second task is submitted on a clone of the deployment, in seconds after the first.
    overlap: float | None = None
    #: A moment just after the input is saved, at which its second half is dropped.
    halve_at: datetime | None = None
    #: Values to set on accounting periods, by their IDs.
    periods: dict[int, dict[str, bool]] = field(default_factory=dict)
    #: Where IDs and document numbers count from. With these, the time and the randomness differ too.
    sequences: dict[str, int] | None = None


def carry_out(bench: Bench, experiment: Experiment) -> Trial:
    with played(bench, experiment) as trial:
        return trial


@contextmanager
def played(bench: Bench, experiment: Experiment) -> Iterator[Trial]:
    """The account stays as the experiment left it until the block ends."""
    with bench.opened(timedelta() if experiment.sequences is None else _LATER) as simulation:
        deployment = Deployment.objects.get(pk=bench.deployment)
        _arrange(experiment, deployment)
        books.watch()
        fault = Fault.objects.create(**experiment.fault) if experiment.fault else None
        try:
            happened, settled = _run(bench, experiment, deployment, simulation), True
        except NeverSettled:
            happened, settled = True, False
        struck = happened and (fault is None or Fault.objects.get(pk=fault.pk).strikes > 0)
        yield observe(bench, struck=struck, settled=settled)


def _arrange(experiment: Experiment, deployment: Deployment) -> None:
    for period_id, values in experiment.periods.items():
        period = store.load("accountingperiod", period_id)
        period.update(values)
        store.save(period)
    if experiment.sequences is not None:
        for name, last in experiment.sequences.items():
            Sequence.objects.update_or_create(name=name, defaults={"last": last})
        # The next task gets another ID, and a script's random numbers follow from the trace's length.
        start(deployment, {}).delete()
        trace.add(trace.Step("review", "shift"))


def _run(bench: Bench, experiment: Experiment, deployment: Deployment, simulation: Simulation) -> bool:
    """Whether what it was to try did happen."""
    params = bench.params | experiment.params
    clone = None if experiment.overlap is None else _clone(deployment)
    first = start(deployment, params)
    if clone:
        simulation.sleep(experiment.overlap or 0)
        second = start(clone, params)
        _finish(bench, simulation)
        second.refresh_from_db()
        return Task.objects.filter(pk=first.pk, finished_at__gt=second.started_at).exists()
    if experiment.halve_at:
        simulation.run_until(experiment.halve_at)
        inputs = list(first.pairs.order_by("pk").values_list("pk", flat=True))
        first.pairs.filter(pk__gte=inputs[len(inputs) // 2]).delete()
    _finish(bench, simulation)
    if experiment.kind == "repeat":
        start(deployment, params)
        _finish(bench, simulation)
    return True


def _clone(deployment: Deployment) -> Deployment:
    """A second deployment like this one, and processors enough for both."""
    account = Account.objects.get()
    deployment.concurrency_limit = deployment.concurrency_limit or account.processors
    deployment.save()
    account.processors = max(account.processors, 2 * deployment.concurrency_limit)
    account.save()
    clone = copy(deployment)
    clone.pk, clone.scriptid, clone.status = (
        None,
        deployment.scriptid + books.CLONE,
        clone.Status.NOT_SCHEDULED,
    )
    clone.save()
    return clone


def _finish(bench: Bench, simulation: Simulation) -> None:
    tasks = Task.objects.filter(pk__gt=bench.last_task)
    while tasks.filter(finished_at=None).exists():
        if tasks.count() > MOST_TASKS:
            raise NeverSettled
        simulation.sleep(60)
