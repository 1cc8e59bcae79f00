"""A job as its stage sees it: a script to call, and bookkeeping to do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import TypeVar

from mocknetsuite import db, quick, world
from mocknetsuite.errors import Interrupted
from mocknetsuite.scripting import library, session, steps
from mocknetsuite.scripting.execution import execute
from mocknetsuite.scripting.governance import Budget
from mocknetsuite.scripting.library import EntryPoints
from mocknetsuite.scripting.models import Stage
from orchestrator.engine import pool
from orchestrator.engine.models import Job, Progress

T = TypeVar("T")

_ACCOUNT_FOR = f"UPDATE {db.table(Job)} SET units = %s, seconds = %s WHERE id = %s AND lease = %s"


class RunningJob:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.task = job.task
        self.progress = quick.get(Progress, job.task_id)
        # Copies, since the cached rows are shared and the task keeps the parameters that it was queued with.
        self.deployment = copy(job.task.deployment)
        self.deployment.script = copy(self.deployment.script)
        self.deployment.script.parameters = self.progress.parameters
        self.units = 0

    @cached_property
    def code(self) -> EntryPoints:
        return library.entry_points(self.progress.source)

    @property
    def seconds(self) -> float:
        return session.current().seconds

    def call(self, entry_point: str, function: Callable[[], T], key: str = "") -> T:
        """Call the script with a fresh budget."""

        def enter() -> T:
            steps.checkpoint(entry_point, key)
            return function()

        budget = Budget.of(entry_point)
        try:
            return execute(self.deployment, entry_point, enter, budget=budget, params=self.task.params)
        finally:
            self.units += budget.units_used

    @contextmanager
    def bookkeeping(self, name: str) -> Iterator[None]:
        """A step of the engine's own, so that a restart can land after a script's last write."""
        with steps.step(name, writes=True) as event:
            event.script = self.deployment.script.scriptid
            pool.lock()
            if not db.execute(_ACCOUNT_FOR, [self.units, self.seconds, self.job.pk, self.job.lease]):
                raise Interrupted
            yield

    def finish(self, *, yielded: bool = False) -> None:
        pool.end_job(self.job, Job.Status.COMPLETE, yielded=yielded)

    def finish_task(self, error: str = "") -> None:
        pool.end_job(self.job, Job.Status.FAILED if error else Job.Status.COMPLETE)
        pool.end_task(self.task, error)

    def queue(self, stage: Stage) -> None:
        # Documented: with Submit All Stages At Once, a stage keeps its task's place in line. Without it,
        # the stage joins the back when the one before it ends.
        keeps_place = self.deployment.submit_all_stages
        place = quick.get(Progress, self.task.pk).place_in_line if keeps_place else world.now()
        pool.queue_stage(self.task, stage, place)
