"""The people in a rehearsal: one who starts the run, one who starts another, and one who undoes it."""

from django.db.models import Q, QuerySet

from mocknetsuite.account.models import Role
from mocknetsuite.account.roles import ADMINISTRATOR, Identity
from mocknetsuite.n import task
from mocknetsuite.records.models import SystemNote, VendorBill
from mocknetsuite.scripting import reversal, steps
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.engine import actors
from orchestrator.engine.models import Actor
from orchestrator.flows.billing.customization import ROLE
from orchestrator.flows.billing.scripts import common, starter
from orchestrator.flows.seeding import employee


def clerk(name: str) -> Identity:
    """Someone who runs the job: in its own role, where the installed variant has one."""
    return employee(name, Role.objects.get(scriptid=ROLE).pk if _has_starter() else ADMINISTRATOR)


def tasks_for(batch: int) -> QuerySet[Task]:
    """A batch's runs, and the starter's rounds before them."""
    own = Q(**{f"params__{common.ONLY_BATCH}": batch}) | Q(**{f"params__{starter.BATCH}": batch})
    return Task.objects.filter(own).order_by("pk")


def runs_of(batch: int) -> QuerySet[Task]:
    return tasks_for(batch).filter(deployment__script__scriptid=common.CREATE_BILLS)


@actors.routine
def start_run(batch: int, commit: bool) -> None:
    if tasks_for(batch).exists():
        return
    if _has_starter():
        params = {starter.BATCH: batch, starter.COMMIT: commit}
        task.create(task.TaskType.SCHEDULED_SCRIPT, starter.SCRIPT, starter.DEPLOYMENT, params).submit()
    else:
        _submit(common.FIRST, batch, commit)


@actors.routine
def start_two_runs(batch: int) -> None:
    start_run(batch, commit=True)
    while _under_way(batch) and not runs_of(batch).exists():
        steps.stall(1)
    if not runs_of(batch).filter(deployment__scriptid=common.SECOND).exists():
        _submit(common.SECOND, batch, commit=True)


@actors.routine
def reverse_runs(batch: int, vendors: list[int], after: int) -> None:
    """Wait for the actor who starts the run, then for the run, and credit every bill that it wrote."""
    while Actor.objects.filter(pk=after, finished_at=None).exists() or _under_way(batch):
        steps.stall(60)
    for run in runs_of(batch):
        notes = SystemNote.objects.filter(
            record_type="vendorbill",
            type=SystemNote.Type.CREATE,
            date__range=(run.started_at, run.finished_at),
            role=run.role,
        )
        written = VendorBill.objects.filter(pk__in=notes.values("record_id"))
        # An administrator's window has other people's bills in it too, which no rehearsal may touch.
        reversal.reverse(written.filter(entity__in=vendors).order_by("pk"))


def _submit(deployment: str, batch: int, commit: bool) -> None:
    params = {common.ONLY_BATCH: batch, common.COMMIT: commit}
    task.create(task.TaskType.MAP_REDUCE, common.CREATE_BILLS, deployment, params).submit()


def _under_way(batch: int) -> bool:
    return tasks_for(batch).filter(finished_at=None).exists()


def _has_starter() -> bool:
    return Deployment.objects.filter(scriptid=starter.DEPLOYMENT, is_deployed=True).exists()
