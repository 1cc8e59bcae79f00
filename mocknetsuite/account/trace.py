"""The trace: one event for each step, from which reports, digests and timelines are made."""

import hashlib
from dataclasses import dataclass, fields
from operator import attrgetter

from django.db import models
from django.db.models.functions import Cast

from mocknetsuite import db, world


class Event(models.Model):
    at = models.DateTimeField()
    actor = models.CharField(max_length=200)
    call = models.CharField(max_length=60)
    task = models.BigIntegerField(null=True)
    script = models.CharField(max_length=100)
    entry_point = models.CharField(max_length=20)
    record_type = models.CharField(max_length=60)
    record_id = models.BigIntegerField(null=True)
    expected_version = models.IntegerField(null=True)
    version = models.IntegerField(null=True)
    wrote = models.BooleanField()
    units = models.IntegerField()
    seconds = models.FloatField()
    units_used = models.IntegerField(help_text="Of its call's budget, this step included.")
    seconds_used = models.FloatField()
    submitted_task = models.BigIntegerField(null=True)
    error = models.CharField(max_length=200)
    detail = models.TextField()
    location = models.CharField(max_length=300, help_text="The script's module and line.")

    class Meta:
        verbose_name = "trace event"
        indexes = [
            models.Index(fields=["record_id", "record_type"], name="event_by_record"),
            models.Index(fields=["task"], name="event_by_task"),
            models.Index(fields=["at"], condition=models.Q(wrote=True), name="event_writes"),
            models.Index(fields=["at"], condition=~models.Q(error=""), name="event_errors"),
        ]

    def __str__(self) -> str:
        return f"{self.call} by {self.actor}"

    @property
    def outcome(self) -> str:
        if self.error and self.expected_version and self.version:
            return f"expected version {self.expected_version}, found {self.version}"
        if self.error or self.version is None:
            return "deleted it" if self.wrote else self.detail
        return f"{'saved' if self.wrote else 'read'} version {self.version}"


@dataclass(slots=True)
class Step:
    """An event in the making. The work of the step fills in what it found."""

    actor: str
    call: str
    task: int | None = None
    script: str = ""
    entry_point: str = ""
    record_type: str = ""
    record_id: int | None = None
    expected_version: int | None = None
    version: int | None = None
    wrote: bool = False
    units: int = 0
    seconds: float = 0.0
    units_used: int = 0
    seconds_used: float = 0.0
    submitted_task: int | None = None
    error: str = ""
    detail: str = ""
    location: str = ""


_COLUMNS = [field.name for field in fields(Step)]
_INSERT = db.insert_sql(Event, ["at", *_COLUMNS])
_values = attrgetter(*_COLUMNS)


def add(step: Step) -> None:
    db.execute(_INSERT, [db.timestamp(world.now()), *_values(step)])


def last_id() -> int:
    return Event.objects.aggregate(last=models.Max("id"))["last"] or 0


def digest(events: models.QuerySet[Event]) -> str:
    """A hash of everything that happened, in order."""
    hashed = hashlib.sha256()
    # Moving a script's lines changes nothing that happens.
    columns = [column for column in _COLUMNS if column != "location"]
    for at, *rest in events.order_by("id").values_list(Cast("at", models.TextField()), *columns).iterator():
        hashed.update(repr([db.moment(at).isoformat(), *rest]).encode())
    return hashed.hexdigest()


def error_counts(events: models.QuerySet[Event]) -> dict[str, int]:
    return dict(sorted(events.exclude(error="").values_list("error").annotate(models.Count("id"))))
