"""What `summarize` is told about its task."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import Any

from mocknetsuite import db, quick
from mocknetsuite.account.models import preferences
from mocknetsuite.scripting.contexts import InputSummary, KeyFailure, KeyState, Lazy, StageSummary, Summary
from mocknetsuite.scripting.models import Stage, Task
from orchestrator.engine import pairs
from orchestrator.engine.models import Failure, Job, Pair

_OF_STAGE = "WHERE task_id = %s AND stage = %s ORDER BY id"
_KEYS = f'SELECT "key", attempts, state FROM {db.table(Pair)} {_OF_STAGE}'
_FAILURES = f'SELECT "key", error, execution_no FROM {db.table(Failure)} {_OF_STAGE}'


def build(task: Task, *, is_restarted: bool) -> Summary:
    jobs = [job for job in quick.find(Job, "task_id", task.pk) if job.started_at]
    input_error = next((failure.error for failure in _errors(task, Stage.GET_INPUT)), None)

    def stage(name: Stage) -> StageSummary:
        keys, errors = Lazy(partial(_keys, task, name)), Lazy(partial(_errors, task, name))
        return StageSummary(keys=keys, errors=errors, **_usage([job for job in jobs if job.stage == name]))

    # Documented: with no reduce, what map wrote is the summary's output.
    map_only = not any(job.stage == Stage.REDUCE for job in jobs)
    return Summary(
        is_restarted=is_restarted,
        output=Lazy(tuple if map_only and preferences().drop_map_only_output else partial(_output, task)),
        input_summary=InputSummary(
            error=input_error, **_usage([job for job in jobs if job.stage == Stage.GET_INPUT])
        ),
        map_summary=stage(Stage.MAP),
        reduce_summary=stage(Stage.REDUCE),
        **_usage(jobs),
    )


def _usage(jobs: list[Job]) -> dict[str, Any]:
    starts: list[datetime] = [job.started_at for job in jobs if job.started_at]
    return {
        "date_created": min(starts, default=None),
        "seconds": round(sum(job.seconds for job in jobs), 3),
        "usage": sum(job.units for job in jobs),
        "concurrency": max((job.concurrency for job in jobs), default=0),
        "yields": sum(job.yielded for job in jobs),
    }


def _output(task: Task) -> Iterable[tuple[str, str]]:
    # Sorted here, since the two databases collate differently.
    return sorted(pairs.waiting_for(task.pk, Stage.SUMMARIZE), key=lambda pair: pair[0])


def _keys(task: Task, stage: Stage) -> Iterable[KeyState]:
    # Documented: map keys sort as numbers if they all are, and otherwise, like reduce keys, as text.
    keys = [KeyState(*row) for row in db.fetch(_KEYS, [task.pk, stage.value])]
    if stage == Stage.MAP and all(state.key.removeprefix("-").isdecimal() for state in keys):
        return sorted(keys, key=lambda state: int(state.key))
    return sorted(keys, key=lambda state: state.key)


def _errors(task: Task, stage: Stage) -> Iterable[KeyFailure]:
    # Documented: a stage's errors list every failed attempt, so they can outnumber its failed keys.
    return [KeyFailure(*row) for row in db.fetch(_FAILURES, [task.pk, stage.value])]
