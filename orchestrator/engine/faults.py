"""Restarts, kills, thrown errors and stalls, at chosen steps. Faults are rows, so both drivers see them."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from mocknetsuite import db
from mocknetsuite.account.trace import Step
from mocknetsuite.errors import Interrupted, SuiteScriptError
from mocknetsuite.scripting import session
from orchestrator.engine import pool
from orchestrator.engine.models import Actor, Fault, Job

#: Calls that are no step of their own: a fault can come only before them.
ENTRY_POINTS = ("getInputData", "map", "reduce", "summarize", "execute")
SAVE_PROGRESS = "save progress"
#: The usual places for a fault.
CALLS = [
    *("Record.save", "record.submitFields", "record.load", "record.transform", "record.delete"),
    *("workflow.trigger", "Task.submit", "email.send"),
    *("File.save", "https.get", "https.post", "https.put", "https.request", "Connection.upload"),
    *("ResultSet.each", "ResultSet.getRange", "search.lookupFields", "query.runSuiteQL"),
    *ENTRY_POINTS,
    SAVE_PROGRESS,
]
SCRIPT_PARTS = [*ENTRY_POINTS, "beforeSubmit", "afterSubmit", "onAction", "onRequest"]

ANY_ARMED = f"EXISTS (SELECT 1 FROM {db.table(Fault)} WHERE armed)"

_CONDITIONS = ("call", "record_type", "script", "entry_point", "detail")
_ARMED = (
    f"SELECT id, actor, {db.column_list(_CONDITIONS)} FROM {db.table(Fault)} "
    "WHERE armed = %s AND moment = %s ORDER BY id"
)
_COUNT = (
    f'UPDATE {db.table(Fault)} SET matched = matched + 1, armed = matched + 1 < "skip" + times '
    'WHERE id = %s AND armed RETURNING matched > "skip"'
)


def arm(kind: Fault.Kind, *, before: str | None = None, after: str | None = None, **fields: Any) -> Fault:
    """Arm a fault before or after a call, such as "Record.save". The rest are `Fault`'s own fields."""
    moment, call = (Fault.Moment.AFTER, after) if before is None else (Fault.Moment.BEFORE, before)
    fault = Fault(kind=kind, moment=moment, call=call or "", **fields)
    if problem := problem_with(fault):
        raise ValueError(problem)
    fault.save()
    return fault


def problem_with(fault: Fault) -> str:
    if fault.moment == Fault.Moment.AFTER and fault.kind == Fault.Kind.THROW:
        return "An error is thrown in place of a call, so choose before."
    if fault.moment == Fault.Moment.AFTER and fault.call in ENTRY_POINTS:
        return f"A fault can come only before {fault.call}."
    if fault.moment == Fault.Moment.BEFORE and fault.detail and fault.call not in ("map", "reduce"):
        return "Before a call, only map and reduce have a detail to match: their key."
    if fault.kind == Fault.Kind.THROW and fault.call == SAVE_PROGRESS:
        return "No script is running while a job saves its progress, so nothing could be thrown at one."
    if fault.record_type and fault.call in (*ENTRY_POINTS, SAVE_PROGRESS):
        return f"{fault.call} is on no record, so leave the record type blank."
    if fault.kind == Fault.Kind.KILL and fault.actor:
        return "Only a task can be killed, so leave the actor blank."
    if (fault.kind == Fault.Kind.STALL) != bool(fault.seconds):
        return "A stall needs its seconds, and no other fault takes any."
    return ""


def disarm(fault_ids: Iterable[int]) -> None:
    Fault.objects.filter(pk__in=fault_ids).update(armed=False)


def restart_server(jobs: QuerySet[Job] | None = None) -> int:
    """Interrupt every running job, each of which starts again. Actors are not on that server."""
    return pool.restart(Job.objects.all() if jobs is None else jobs)


def strike(moment: Fault.Moment, step: Step, work: Job | Actor) -> float:
    """Let the armed faults that match this step happen. Returns how many seconds to stall for."""
    stall = 0
    for fault_id, actor, *conditions in db.fetch(_ARMED, [True, moment.value]):
        wanted = zip(_CONDITIONS, conditions, strict=True)
        if step.actor.startswith(actor) and all(value in ("", getattr(step, name)) for name, value in wanted):
            fault = Fault.objects.get(pk=fault_id)
            if _applies(fault, step, work) and _its_turn(fault):
                stall += fault.seconds
                _happen(fault, work)
    return stall


def _applies(fault: Fault, step: Step, work: Job | Actor) -> bool:
    if fault.kind == Fault.Kind.THROW and not step.entry_point and isinstance(work, Job):
        return False  # the engine's own bookkeeping, where no script could catch it
    if isinstance(work, Actor):
        return fault.kind != Fault.Kind.KILL
    return _within_reach(fault).filter(pk=work.pk).exists()


def _its_turn(fault: Fault) -> bool:
    # Under the lease, so that a job which is only unwinding after a restart uses up no fault.
    with session.current().transaction():
        counted = db.fetch(_COUNT, [fault.pk])
    return bool(counted and counted[0][0])


def _happen(fault: Fault, work: Job | Actor) -> None:
    if fault.kind == Fault.Kind.THROW:
        raise SuiteScriptError(fault.error_name, "An unexpected error has occurred.")
    if fault.kind == Fault.Kind.RESTART:
        restart_server(_within_reach(fault))
    if isinstance(work, Job) and fault.kind != Fault.Kind.STALL:
        if fault.kind == Fault.Kind.KILL:
            pool.kill(work.task)
        raise Interrupted


def _within_reach(fault: Fault) -> QuerySet[Job]:
    jobs = Job.objects.filter(task__gt=fault.after_task)
    return jobs.filter(task__deployment__script__scriptid__in=fault.scripts) if fault.scripts else jobs
