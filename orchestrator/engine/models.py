import json
from functools import cached_property
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models

from mocknetsuite.scripting.models import Priority, Stage, Task


class Work(models.Model):
    """Something that one thread claims, and holds by a lease until it ends."""

    class Status(models.TextChoices):
        PENDING = "PENDING"
        PROCESSING = "PROCESSING"
        COMPLETE = "COMPLETE"
        FAILED = "FAILED"
        CANCELED = "CANCELED", "Cancelled"
        RETRY = "RETRY"  # cut short by a restart

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    lease = models.IntegerField(default=0, help_text="Moves on when the work is taken from its holder.")
    lease_expires = models.DateTimeField(null=True, help_text="In real time. Only live work has one.")
    worker = models.CharField(max_length=200, blank=True)
    resting_until = models.DateTimeField(null=True, help_text="The end of its last long stall or wait.")
    started_at = models.DateTimeField("started", null=True)
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        abstract = True


class Job(Work):
    """The part of a task that occupies one processor."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="jobs")
    stage = models.CharField(max_length=10, choices=Stage)
    priority = models.SmallIntegerField(choices=Priority)
    queued_at = models.DateTimeField("queued")
    processor = models.PositiveSmallIntegerField(null=True)
    concurrency = models.PositiveSmallIntegerField(
        default=0, help_text="Its task's running jobs at its start."
    )
    units = models.IntegerField(default=0)
    seconds = models.FloatField(default=0)
    yielded = models.BooleanField(default=False)
    predecessor = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="+", help_text="The job that a restart cut short."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["processor"], condition=models.Q(status="PROCESSING"), name="one_job_per_processor"
            )
        ]
        indexes = [models.Index(fields=["status", "priority", "queued_at", "id"], name="waiting_line")]

    def __str__(self) -> str:
        return f"Task {self.task_id} {self.get_stage_display()}, job {self.pk}"

    @property
    def restarted(self) -> bool:
        return self.predecessor_id is not None


class Actor(Work):
    """A person or a tool at work. It holds no processor."""

    name = models.CharField(max_length=200)
    routine = models.CharField(max_length=200)
    arguments = models.JSONField()
    user = models.BigIntegerField()
    user_name = models.TextField()
    role = models.IntegerField()
    error = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["status"], name="actor_by_status")]

    def __str__(self) -> str:
        return self.name


class Progress(models.Model):
    """What the engine keeps about a task that it has queued."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="progress")
    source = models.CharField(max_length=300, help_text="A task keeps the code that it was queued with.")
    parameters = models.JSONField(help_text="And the parameters that this code declares.")
    place_in_line = models.DateTimeField()
    persisted_bytes = models.BigIntegerField(default=0)
    abandoned = models.BooleanField(default=False, help_text="No more pairs are handed out.")


class PrunedTask(models.Model):
    """A task whose jobs, keys, log and trace are pruned, with what N/task may still ask of its keys."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="pruned")
    counts = models.JSONField(help_text="By stage: its total, how many were left pending, and their bytes.")


class Pair(models.Model):
    """A key and a value on their way into a stage."""

    class State(models.TextChoices):
        PENDING = "PENDING"
        COMPLETE = "COMPLETE"
        FAILED = "FAILED"

    task = models.ForeignKey(Task, models.CASCADE, related_name="pairs", db_index=False)
    stage = models.CharField(max_length=10, choices=Stage)
    key = models.TextField()
    value = models.TextField(help_text="For reduce, a JSON list of the key's values.")
    state = models.CharField(max_length=8, choices=State)
    job = models.BigIntegerField(help_text="The job whose buffer it is in, or was. 0 until one takes it.")
    attempts = models.IntegerField()
    queued_at = models.DateTimeField("queued")
    finished_at = models.DateTimeField("finished", null=True)

    class Meta:
        verbose_name = "key"
        indexes = [models.Index(fields=["task", "stage", "state", "job", "id"], name="pairs_to_take")]


class Failure(models.Model):
    """One failed attempt at a key, or the failure of the input stage."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="failures")
    stage = models.CharField(max_length=10, choices=Stage)
    pair = models.BigIntegerField(null=True, db_index=True)
    key = models.TextField()
    execution_no = models.IntegerField()
    error = models.TextField(help_text="As JSON.")
    record_type = models.CharField(max_length=60, blank=True)
    record_id = models.BigIntegerField(null=True)

    class Meta:
        verbose_name = "failed attempt"

    @cached_property
    def members(self) -> dict[str, Any]:
        return dict(json.loads(self.error))


class Fault(models.Model):
    """Something that goes wrong at a chosen step of a job or an actor. A blank condition matches any step."""

    class Kind(models.TextChoices):
        RESTART = "RESTART", "Restart the server"
        KILL = "KILL", "Kill the task"
        THROW = "THROW", "Throw an error"
        STALL = "STALL", "Stall"

    class Moment(models.TextChoices):
        BEFORE = "before"
        AFTER = "after"

    kind = models.CharField("what happens", max_length=7, choices=Kind)
    moment = models.CharField("when", max_length=6, choices=Moment, default=Moment.AFTER)
    call = models.CharField(max_length=60, blank=True)
    record_type = models.CharField(max_length=60, blank=True)
    script = models.CharField(max_length=100, blank=True)
    entry_point = models.CharField(max_length=20, blank=True)
    actor = models.CharField(max_length=200, blank=True, help_text="How the name of the actor begins.")
    detail = models.CharField(
        max_length=300,
        blank=True,
        help_text="A map or reduce key or, after a save, the record's name: Bill #4471.",
    )
    skip = models.PositiveIntegerField(default=0, help_text="How many matching steps to let pass first.")
    times = models.PositiveIntegerField(default=1, validators=[MinValueValidator(1)])
    seconds = models.PositiveIntegerField(default=0, help_text="How long a stall lasts.")
    error_name = models.CharField(max_length=100, default="UNEXPECTED_ERROR", help_text="What is thrown.")

    #: A rehearsal's fault touches only the tasks of these scripts that are newer than `after_task`.
    scripts = models.JSONField(default=list, editable=False)
    after_task = models.BigIntegerField(default=0, editable=False)

    armed = models.BooleanField(default=True, db_index=True, editable=False)
    matched = models.BigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        what = {self.Kind.STALL: f"Stall for {self.seconds} s", self.Kind.THROW: f"Throw {self.error_name}"}
        where = [
            ("of", self.detail or self.record_type),
            ("in", self.entry_point),
            ("by", self.script or self.actor),
        ]
        words = [
            what.get(self.Kind(self.kind), self.get_kind_display()),
            self.moment,
            self.call or "any step",
        ]
        return " ".join([*words, *(f"{word} {value}" for word, value in where if value)])

    @property
    def strikes(self) -> int:
        return max(self.matched - self.skip, 0)
