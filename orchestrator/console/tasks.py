"""Pages for tasks."""

import json
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from mocknetsuite.admin import panels
from mocknetsuite.admin.base import ReadOnlyPages
from mocknetsuite.admin.parts import ROWS_SHOWN, Panel, badge, list_url, page_link
from mocknetsuite.scripting.models import LogEntry, Task


@admin.register(Task)
class TaskPages(ReadOnlyPages):
    section = "Scripting"
    icon = "list_alt"
    live = True
    list_display = (
        "__str__",
        "deployment",
        "state",
        "current_stage",
        "parameters",
        "submitted_at",
        "finished_at",
    )
    list_filter = ("status", "deployment__script", "invocation")
    list_select_related = ("deployment__script",)
    ordering = ("-id",)

    def is_changing(self, obj: Task) -> bool:
        return obj.finished_at is None

    def facts(self, obj: Task) -> dict[str, Any]:
        return {
            "Status": self.state(obj),
            "Script": page_link(obj.deployment.script),
            "Deployment": page_link(obj.deployment),
            "Submitted by": f"{obj.user_name}, through {obj.get_invocation_display()}",
            "Role": obj.identity.role,
            "Submitted": obj.submitted_at,
            "Started": obj.started_at,
            "Finished": obj.finished_at,
            "Parameters": self.parameters(obj) or "The deployment's",
        } | ({"Why it failed": obj.error} if obj.error else {})

    def panels(self, request: HttpRequest, obj: Task) -> list[Panel]:
        return [
            _jobs(obj),
            _failures(obj),
            panels.log(obj.log.all(), list_url(LogEntry, task__id__exact=obj.pk)),
        ]

    @admin.display(description="Status")
    def state(self, obj: Task) -> str:
        return badge(obj.get_status_display())

    @admin.display(description="Stage")
    def current_stage(self, obj: Task) -> str:
        return obj.get_stage_display() if obj.status == Task.Status.PROCESSING else ""

    def parameters(self, obj: Task) -> str:
        labels = {each["id"]: each["label"] for each in obj.deployment.script.parameters}
        return ", ".join(f"{labels.get(name, name)}: {str(value)[:80]}" for name, value in obj.params.items())


def _jobs(task: Task) -> Panel:
    rows = [
        [
            job.get_stage_display(),
            badge("Yielded" if job.yielded else job.get_status_display()),
            job.processor or "",
            job.started_at or "",
            job.finished_at or "",
            job.units,
        ]
        for job in task.jobs.order_by("id")
    ]
    return Panel(
        "Jobs", ["Stage", "Status", "Processor", "Started", "Finished", "Units"], rows, "None is queued yet."
    )


def _failures(task: Task) -> Panel:
    rows = [
        [
            failure.get_stage_display(),
            failure.key,
            failure.execution_no,
            badge(error["name"], "bad"),
            error["message"],
        ]
        for failure in task.failures.order_by("id")[:ROWS_SHOWN]
        for error in [json.loads(failure.error)]
    ]
    return Panel("Failed attempts", ["Stage", "Key", "Attempt", "Error", "Message"], rows)
