"""What the home page shows of the account at work."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db.models import Count, Max, Q, TextField
from django.db.models.functions import Cast, Left
from django.utils import timezone
from django.utils.formats import time_format

from mocknetsuite import db, world
from mocknetsuite.account import pruned
from mocknetsuite.account.models import Event, preferences
from mocknetsuite.admin.parts import Panel, badge, list_url, page_link
from mocknetsuite.scripting.models import Deployment, Script, ScriptType, Task
from orchestrator.engine.models import Actor, Job
from orchestrator.rehearsal import charts

ROWS_SHOWN = 6
MINUTES, FEWEST_MINUTES = 60, 12


def processors() -> Panel:
    running = Job.objects.filter(status=Job.Status.PROCESSING).select_related("task__deployment")
    jobs = {job.processor: job for job in running}
    rows: list[list[Any]] = [
        [number, badge("Busy"), page_link(job.task), job.task.deployment, job.get_stage_display()]
        if (job := jobs.get(number))
        else [number, badge("Free"), "", "", ""]
        for number in range(1, max([preferences().processors, *filter(None, jobs)]) + 1)
    ]
    return Panel("Processors", ["", "State", "Task", "Deployment", "Stage"], rows, more=list_url(Job))


def actors_at_work() -> list[Actor]:
    return list(Actor.objects.filter(status=Actor.Status.PROCESSING).order_by("pk"))


def waiting_line() -> Panel:
    line = Job.objects.filter(status=Job.Status.PENDING).order_by("priority", "queued_at", "id")
    rows = [
        [page_link(job.task), job.task.deployment, job.get_stage_display()]
        for job in line.select_related("task__deployment")[:ROWS_SHOWN]
    ]
    more = list_url(Job, status__exact=Job.Status.PENDING)
    return Panel(
        f"Waiting line: {line.count()}", ["Task", "Deployment", "Stage"], rows, "No job is waiting.", more
    )


def deployments() -> Panel:
    busy = set(Task.objects.filter(finished_at=None).values_list("deployment", flat=True))
    deployed = Deployment.objects.filter(
        is_deployed=True,
        script__inactive=False,
        script__type__in=[ScriptType.MAP_REDUCE, ScriptType.SCHEDULED],
    )
    counts: dict[Script, list[int]] = defaultdict(lambda: [0, 0])
    for each in deployed.select_related("script").order_by("script__name"):
        counts[each.script][0] += each.pk in busy
        counts[each.script][1] += each.pk not in busy and each.status == Deployment.Status.NOT_SCHEDULED
    rows = [
        [
            page_link(script),
            badge(taken, "busy") if taken else 0,
            badge("None", "bad") if taken and not free else free,
        ]
        for script, (taken, free) in counts.items()
    ]
    return Panel("Deployments", ["Script", "Busy", "Free on demand"], rows, more=list_url(Deployment))


def schedules() -> Panel:
    due = Deployment.objects.exclude(next_due=None).order_by("next_due", "pk")[:ROWS_SHOWN]
    rows = [[page_link(deployment), deployment.next_due] for deployment in due]
    return Panel("Next on the schedule", ["Deployment", "Due"], rows, "Nothing is scheduled.")


def throughput() -> charts.Chart:
    """The hour up to the latest write or error, since a clock that has jumped leaves the last hour empty."""
    # The few events that pruning spares would pass for all that happened then.
    whole = Event.objects.filter(at__gte=since) if (since := pruned.before()) else Event.objects.all()
    writes, errors = whole.filter(wrote=True), whole.filter(~Q(error=""))
    latest = [events.aggregate(at=Max("at"))["at"] for events in (writes, errors)]
    end = max(filter(None, latest), default=world.now()).replace(second=0, microsecond=0) + timedelta(
        minutes=1
    )
    start = end - timedelta(minutes=MINUTES)
    series: dict[str, list[int]] = defaultdict(lambda: [0] * MINUTES, {"": [0] * MINUTES})
    for events in (writes, errors):
        # Both databases spell a moment in UTC, and cutting that text is far quicker on SQLite than Trunc.
        by_minute = events.filter(at__gte=start, at__lt=end).values_list(
            "error", Left(Cast("at", TextField()), 16)
        )
        for code, minute, count in by_minute.annotate(Count("id")):
            series[code][(db.moment(minute) - start) // timedelta(minutes=1)] = count
    # A short burst is easier to read without the empty minutes before it.
    first = min(
        (index for values in series.values() for index, count in enumerate(values) if count), default=0
    )
    first = min(first, MINUTES - FEWEST_MINUTES)
    start += timedelta(minutes=first)
    strips = [
        charts.counts(
            code or "Records saved",
            values[first:],
            f"{sum(values):,}, at most {max(values):,} a minute",
            "cut" if code else "count",
        )
        for code, values in sorted(series.items())
    ]
    return charts.Chart(
        strips, charts.ticks(lambda along: time_format(timezone.localtime(start + along * (end - start))))
    )
