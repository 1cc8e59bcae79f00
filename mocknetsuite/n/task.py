"""N/task."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument
from mocknetsuite.scripting import latency, models, session, tasks
from mocknetsuite.scripting.steps import api, step

# Documented: submit() costs 20 units, and task.create and task.checkStatus cost none.
# Assumed: a submit that is refused costs the same.
SUBMIT_UNITS = 20

_TASK_ID = re.compile(r"(?:MAPREDUCETASK_02|SCHEDSCRIPT_01)0{33}([0-9a-f]{15})_[0-9a-f]{40}")


class TaskType(StrEnum):
    MAP_REDUCE = "MAP_REDUCE"
    SCHEDULED_SCRIPT = "SCHEDULED_SCRIPT"


@dataclass
class Task:
    task_type: TaskType
    script_id: int | str | None = None
    deployment_id: int | str | None = None
    params: Mapping[str, Any] = field(default_factory=dict)

    @api
    def submit(self) -> str | None:
        with step("Task.submit", units=SUBMIT_UNITS, seconds=latency.SUBMIT, writes=True) as event:
            if not self.script_id:
                raise missing_argument("Task.submit", "scriptId")
            identity = session.current().identity
            task = tasks.submit(self.task_type, self.script_id, self.deployment_id, self.params, identity)
            event.submitted_task = task.pk if task else None
            event.detail = f"{task} on {task.deployment.scriptid}" if task else "held until this task ends"
        return task.taskid if task else None


@dataclass(frozen=True)
class TaskStatus:
    task_id: str
    script_id: int
    deployment_id: int
    status: str
    stage: str | None


@api
def create(
    task_type: str,
    script_id: int | str | None = None,
    deployment_id: int | str | None = None,
    params: Mapping[str, Any] | None = None,
) -> Task:
    if task_type not in TaskType.__members__:
        raise NotSimulated(f"the task type {task_type!r}")
    return Task(TaskType(task_type), script_id, deployment_id, params or {})


@api
def check_status(task_id: str) -> TaskStatus:
    with step("task.checkStatus", seconds=latency.LOOKUP_FIELDS):
        match = _TASK_ID.fullmatch(str(task_id))
        task = models.Task.objects.filter(pk=int(match[1], 16)).first() if match else None
        # Reported: a malformed task ID gets INVALID_TASK_TYPE.
        # Assumed: so does an unknown one.
        if task is None or task.taskid != task_id:
            raise SuiteScriptError("INVALID_TASK_TYPE", f"There is no task {task_id}.")
    # Reported: a task's stage is null while it is pending and once it is complete.
    running = task.is_map_reduce and task.status == task.Status.PROCESSING
    deployment = task.deployment
    return TaskStatus(
        task_id, deployment.script_id, deployment.pk, task.status, task.stage if running else None
    )
