"""The home page: the clock, the processors and the flows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import localize
from django.utils.html import format_html

from mocknetsuite.account.models import Clock, preferences
from mocknetsuite.admin.base import OPERATE
from mocknetsuite.admin.parts import Button, Panel, badge, link, list_url, page_link
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.console import navigation
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine.models import Actor, Job
from orchestrator.rehearsal import installing
from orchestrator.rehearsal.flow import Flow, all_flows

SPEEDS = {0: "Pause", 1: "1×", 5: "5×", 20: "20×", 60: "60×"}
ADVANCES = {15: "+15 min", 60: "+1 hour", 24 * 60: "+1 day"}
WAITING_SHOWN = 8


def context(request: HttpRequest, base: dict[str, Any]) -> dict[str, Any]:
    clock, may_operate = Clock.objects.get(), request.user.has_perm(OPERATE)
    return {
        **base,
        "title": "Home",
        "now": clock.time_at(timezone.now()),
        "pace": _pace(clock),
        "services": [_service("Worker", Heartbeat.Kind.WORKER), _service("Beat", Heartbeat.Kind.BEAT)],
        "speed_buttons": _speed_buttons(clock) if may_operate else (),
        "advance_buttons": _advance_buttons(clock) if may_operate else (),
        "flows": [_card(request, flow, may_operate) for flow in all_flows()],
        "panels": [_processors(), _waiting_line(), _schedules()]
        if request.user.has_perm("scripting.view_task")
        else (),
    }


def clock_label(request: HttpRequest) -> list[str] | None:
    """The clock in every page's header."""
    return [_clock_link(), "info"] if request.user.is_authenticated else None


def clock_fragment(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_clock_link())


def _clock_link() -> str:
    clock = Clock.objects.get()
    time = localize(timezone.localtime(clock.time_at(timezone.now())))
    pace = "" if clock.rate == 1 else f" · {clock.rate}×" if clock.rate else " · paused"
    html = '<a id="clock-label" href="{}" data-live="{}" title="The sandbox clock">{}{}</a>'
    return format_html(html, reverse("admin:index"), reverse("console:clock"), time, pace)


def _pace(clock: Clock) -> str:
    if clock.goal:
        return f"Advancing to {localize(timezone.localtime(clock.goal))}, running each schedule on the way."
    if clock.quiet_since:
        return f"Running until quiet, at {clock.rate}× while there is work."
    return {0: "Paused.", 1: "Running at real speed."}.get(
        clock.speed, f"Running at {clock.speed}× real speed."
    )


def _service(name: str, kind: Heartbeat.Kind) -> str:
    alive = Heartbeat.alive(kind)
    if alive > 1:
        return badge(f"{alive} {name.lower()}s alive", "good")
    return badge(f"{name} alive", "good") if alive else badge(f"{name} stopped", "bad")


def _speed_buttons(clock: Clock) -> list[Button]:
    steady = not clock.fast_forwarding
    return [
        Button(label, reverse("console:speed"), {"speed": speed}, pressed=steady and speed == clock.speed)
        for speed, label in SPEEDS.items()
    ]


def _advance_buttons(clock: Clock) -> list[Button]:
    buttons = [
        Button(label, reverse("console:advance"), {"minutes": minutes}) for minutes, label in ADVANCES.items()
    ]
    if clock.fast_forwarding:
        return [*buttons, Button("Stop", reverse("console:speed"), {"speed": clock.speed}, primary=True)]
    return [*buttons, Button("Run until quiet", reverse("console:quiet"), primary=True)]


def _card(request: HttpRequest, flow: Flow, may_operate: bool) -> dict[str, Any]:
    installed = installing.installed_variant(flow)
    pages = [each for each in navigation.visible_pages(request) if each.flow == flow.id]
    return {
        "flow": flow,
        "installed": installed,
        "description": flow.variants[installed].description if installed else "",
        "buttons": variant_buttons(flow, installed) if may_operate else (),
        "links": [link(list_url(each.model), navigation.title(each)) for each in pages] if installed else (),
    }


def variant_buttons(flow: Flow, installed: str | None) -> list[Button]:
    url = reverse("console:variant", args=[flow.id])
    return [Button(name, url, {"variant": name}, pressed=name == installed) for name in flow.variants]


def _processors() -> Panel:
    running = Job.objects.filter(status=Job.Status.PROCESSING).select_related("task__deployment")
    jobs = {job.processor: job for job in running}
    rows: list[list[Any]] = [
        [
            f"Processor {number}",
            badge("Busy"),
            page_link(job.task),
            job.task.deployment,
            job.get_stage_display(),
        ]
        if (job := jobs.get(number))
        else [f"Processor {number}", badge("Free"), "", "", ""]
        for number in range(1, max([preferences().processors, *filter(None, jobs)]) + 1)
    ]
    at_work = Actor.objects.filter(status=Actor.Status.PROCESSING).order_by("pk")
    rows += [[actor.name, badge("Busy"), "", "Holds no processor", ""] for actor in at_work]
    return Panel("At work", ["Who", "State", "Task", "Deployment", "Stage"], rows)


def _waiting_line() -> Panel:
    line = Job.objects.filter(status=Job.Status.PENDING).order_by("priority", "queued_at", "id")
    rows = [
        [page_link(job.task), job.task.deployment, job.get_stage_display(), job.queued_at]
        for job in line.select_related("task__deployment")[:WAITING_SHOWN]
    ]
    headers = ["Task", "Deployment", "Stage", "Queued"]
    return Panel(f"Waiting line ({line.count()})", headers, rows, "No job is waiting.", list_url(Task))


def _schedules() -> Panel:
    due = Deployment.objects.exclude(next_due=None).order_by("next_due", "pk")
    rows = [[page_link(deployment), deployment.next_due] for deployment in due]
    return Panel("Next on the schedule", ["Deployment", "Due"], rows, "Nothing is scheduled.")
