"""N/task."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument, wrong_type
from mocknetsuite.scripting import counts, latency, models, session, tasks
from mocknetsuite.scripting.models import Stage
from mocknetsuite.scripting.searches.tasks import SearchTask as SearchTask
from mocknetsuite.scripting.searches.tasks import SearchTaskStatus
from mocknetsuite.scripting.steps import api, step

# Documented: submit() costs 20 units, and task.create and task.checkStatus cost none.
# Assumed: a submit that is refused costs the same.
SUBMIT_UNITS = 20
# Documented: a Map/Reduce's status gives a count for 10 units, and a size for 25.
COUNT_UNITS, SIZE_UNITS = 10, 25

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
    #: The ID that it got when it was last submitted.
    id: str | None = None

    @api
    def submit(self) -> str | None:
        with step("Task.submit", units=SUBMIT_UNITS, seconds=latency.SUBMIT, writes=True) as event:
            task = self.queue()
            event.submitted_task = task.pk if task else None
            event.detail = f"{task} on {task.deployment.scriptid}" if task else "held until this task ends"
        return self.id

    def queue(self) -> models.Task | None:
        if not self.script_id:
            raise missing_argument("Task.submit", "scriptId")
        if not isinstance(self.params or {}, Mapping):
            raise wrong_type("params", "object")
        identity = session.current().identity
        task = tasks.submit(self.task_type, self.script_id, self.deployment_id, self.params or {}, identity)
        self.id = task.taskid if task else None
        return task


@dataclass(frozen=True)
class TaskStatus:
    task_id: str
    script_id: int
    deployment_id: int
    status: str
    stage: str | None


@dataclass(frozen=True)
class MapReduceScriptTaskStatus(TaskStatus):
    """Each method asks the account afresh."""

    _task: int = field(repr=False)

    @api
    def get_total_map_count(self) -> int:
        return self._count("getTotalMapCount", Stage.MAP, pending=False)

    @api
    def get_total_reduce_count(self) -> int:
        return self._count("getTotalReduceCount", Stage.REDUCE, pending=False)

    @api
    def get_total_output_count(self) -> int:
        return self._count("getTotalOutputCount", Stage.SUMMARIZE, pending=False)

    @api
    def get_pending_map_count(self) -> int:
        return self._count("getPendingMapCount", Stage.MAP, pending=True)

    @api
    def get_pending_reduce_count(self) -> int:
        return self._count("getPendingReduceCount", Stage.REDUCE, pending=True)

    @api
    def get_pending_output_count(self) -> int:
        return self._count("getPendingOutputCount", Stage.SUMMARIZE, pending=True)

    @api
    def get_pending_map_size(self) -> int:
        return self._size("getPendingMapSize", Stage.MAP)

    @api
    def get_pending_reduce_size(self) -> int:
        return self._size("getPendingReduceSize", Stage.REDUCE)

    @api
    def get_pending_output_size(self) -> int:
        return self._size("getPendingOutputSize", Stage.SUMMARIZE)

    @api
    def get_current_total_size(self) -> int:
        return self._size("getCurrentTotalSize", *Stage)

    @api
    def get_percentage_completed(self) -> float:
        # Reported: getPercentageCompleted covers the current stage only.
        with step("TaskStatus.getPercentageCompleted", units=COUNT_UNITS, seconds=latency.LOOKUP_FIELDS):
            task = models.Task.objects.get(pk=self._task)
            total, pending = (
                counts.counter().count(task.pk, task.stage, pending=each) for each in (False, True)
            )
        return 100 if task.finished_at else round(100 * (total - pending) / max(total, 1), 2)

    def _count(self, method: str, stage: Stage, *, pending: bool) -> int:
        with step(f"TaskStatus.{method}", units=COUNT_UNITS, seconds=latency.LOOKUP_FIELDS):
            return counts.counter().count(self._task, stage, pending=pending)

    def _size(self, method: str, *stages: Stage) -> int:
        with step(f"TaskStatus.{method}", units=SIZE_UNITS, seconds=latency.LOOKUP_FIELDS):
            return sum(counts.counter().pending_bytes(self._task, stage) for stage in stages)


@api
def create(
    task_type: str,
    script_id: int | str | None = None,
    deployment_id: int | str | None = None,
    params: Mapping[str, Any] | None = None,
    *,
    saved_search_id: int | str | None = None,
    file_id: int | str | None = None,
    file_path: str | None = None,
) -> Task | SearchTask:
    if task_type == "SEARCH":
        return SearchTask(saved_search_id, file_id, file_path)
    if task_type not in TaskType.__members__:
        raise NotSimulated(f"the task type {task_type!r}")
    return Task(TaskType(task_type), script_id, deployment_id, params or {})


@api
def check_status(task_id: str) -> TaskStatus | SearchTaskStatus:
    with step("task.checkStatus", seconds=latency.CHECK_STATUS):
        if exported := SearchTaskStatus.of(task_id):
            return exported
        match = _TASK_ID.fullmatch(str(task_id))
        task = models.Task.objects.filter(pk=int(match[1], 16)).first() if match else None
        # Reported: a malformed task ID gets INVALID_TASK_TYPE.
        # Assumed: so does an unknown one.
        if task is None or task.taskid != task_id:
            raise SuiteScriptError("INVALID_TASK_TYPE", f"There is no task {task_id}.")
    # Reported: a task's stage is null while it is pending and once it is complete.
    stage = task.stage if task.is_map_reduce and task.status == task.Status.PROCESSING else None
    members = (task_id, task.deployment.script_id, task.deployment.pk, task.status, stage)
    return MapReduceScriptTaskStatus(*members, task.pk) if task.is_map_reduce else TaskStatus(*members)
