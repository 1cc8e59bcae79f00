"""The processor pool: which job runs next, and what happens to a task when one ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any

from django.db.models import F, QuerySet

from mocknetsuite import db, world
from mocknetsuite.account import trace
from mocknetsuite.account.models import preferences
from mocknetsuite.errors import InputError
from mocknetsuite.scripting import tasks
from mocknetsuite.scripting.models import Stage, Task
from orchestrator.engine.models import Actor, Job, Progress

PENDING, PROCESSING = Job.Status.PENDING, Job.Status.PROCESSING


@contextmanager
def locked() -> Iterator[None]:
    """Every change to jobs, pairs and schedules is made under this one lock, so each sees the others."""
    with db.transaction():
        lock()
        yield


def lock() -> None:
    db.lock("processor pool")


def claim(**lease: Any) -> Job | None:
    """Put the next job on a free processor. `lease` has the fields by which a live worker holds it."""
    with locked():
        _admit_new_tasks()
        running = dict(Job.objects.filter(status=PROCESSING).values_list("processor", "task"))
        if len(running) >= preferences().processors or (job := _next_in_line()) is None:
            return None
        _update(
            job,
            status=PROCESSING,
            processor=next(number for number in count(1) if number not in running),
            concurrency=max(job.concurrency, 1 + list(running.values()).count(job.task_id)),
            started_at=job.started_at or world.now(),
            **lease,
        )
        if job.task.status == Task.Status.PENDING:
            _update(job.task, status=Task.Status.PROCESSING, started_at=job.started_at)
        return job


def queue_stage(task: Task, stage: Stage, place_in_line: datetime) -> None:
    # Documented: map and reduce start with as many jobs as the concurrency limit, other stages with one.
    parallel = stage in (Stage.MAP, Stage.REDUCE)
    for _ in range((task.deployment.concurrency_limit or preferences().processors) if parallel else 1):
        queue_job(task, stage, place_in_line)
    _update(task, stage=stage)


def queue_job(task: Task, stage: str, place_in_line: datetime) -> None:
    Job.objects.create(task=task, stage=stage, priority=task.deployment.priority, queued_at=place_in_line)


def end_jobs(jobs: QuerySet[Job], status: Job.Status, **fields: Any) -> None:
    jobs.update(status=status, finished_at=world.now(), **fields)
    world.current().wake()


def end_task(task: Task, error: str = "") -> None:
    status = Task.Status.FAILED if error else Task.Status.COMPLETE
    _update(task, status=status, finished_at=world.now(), error=db.storable(error))
    if (params := Task.objects.values_list("resubmit_params", flat=True).get(pk=task.pk)) is not None:
        tasks.queue(task.deployment, Task.Invocation.ON_DEMAND, task.identity, params)


def requeue(work: QuerySet[Job] | QuerySet[Actor]) -> int:
    """Take running work from its holders, who commit nothing more. To a script, the server restarted."""
    with locked():
        taken = list(work.filter(status=PROCESSING).order_by("pk"))
        for each in taken:
            # Queried again, since its holder may have renewed its lease while this waited for the lock.
            if work.filter(pk=each.pk).update(status=PENDING, lease=F("lease") + 1, resting_until=None):
                trace.add(trace.Step(str(each), "server restart", getattr(each, "task_id", None)))
        world.current().wake()
        return len(taken)


def kill(task: Task, reason: str = "Killed") -> bool:
    """Stop a task for good, with no summarize. What it saved stays. False if it had already ended."""
    with locked():
        if not Task.objects.filter(pk=task.pk, finished_at=None).update(resubmit_params=None):
            return False
        end_jobs(task.jobs.filter(finished_at=None), Job.Status.CANCELED, lease=F("lease") + 1)
        end_task(task, reason)
        trace.add(trace.Step(str(task), "end task", task.pk, task.deployment.script.scriptid, detail=reason))
        return True


def cancel(task: Task) -> None:
    # Documented: a task can be cancelled only while all of it is pending.
    with locked():
        if not Task.objects.filter(pk=task.pk, status=Task.Status.PENDING).exists():
            raise InputError(f"{task} has started, and only a pending task can be cancelled.")
        kill(task, "Cancelled")


def new_tasks() -> QuerySet[Task]:
    """Those that have no job yet."""
    return Task.objects.filter(finished_at=None, stage="")


def _admit_new_tasks() -> None:
    for pk in sorted(new_tasks().values_list("pk", flat=True)):
        task = Task.objects.select_related("deployment__script").get(pk=pk)
        Progress.objects.create(
            task=task, source=task.deployment.script.source, place_in_line=task.submitted_at
        )
        queue_stage(task, Stage.GET_INPUT if task.is_map_reduce else Stage.EXECUTE, task.submitted_at)


def _next_in_line() -> Job | None:
    # Documented: jobs are taken by priority, then by the time at which they were submitted.
    line = Job.objects.filter(status=PENDING).order_by("priority", "queued_at", "id")
    while job := line.select_related("task__deployment__script", "task__progress").first():
        # Assumed: when Deployed is cleared, running tasks go on and pending ones are cancelled.
        if job.task.deployment.is_deployed or job.task.status != Task.Status.PENDING:
            break
        kill(job.task, "Cancelled: its deployment is no longer deployed")
    return job


def _update(row: Job | Task, **fields: Any) -> None:
    vars(row).update(fields)
    row.save(update_fields=fields)
