from datetime import time
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from mocknetsuite import world
from mocknetsuite.account.models import MOST_PROCESSORS
from mocknetsuite.account.revision import Customization
from mocknetsuite.records.models.custom import id_beginning
from mocknetsuite.scripting.recurrence import DAYS, REPEATS, Recurrence

BUFFER_SIZES = (1, 2, 4, 8, 16, 32, 64)


class ScriptType(models.TextChoices):
    MAP_REDUCE = "MAP_REDUCE", "Map/Reduce"
    SCHEDULED = "SCHEDULED_SCRIPT", "Scheduled"
    USER_EVENT = "USER_EVENT", "User Event"
    WORKFLOW_ACTION = "WORKFLOW_ACTION", "Workflow Action"
    SUITELET = "SUITELET", "Suitelet"
    RESTLET = "RESTLET", "RESTlet"


class LogLevel(models.IntegerChoices):
    DEBUG = 1
    AUDIT = 2
    ERROR = 3
    EMERGENCY = 4


class Priority(models.IntegerChoices):
    HIGH = 1
    STANDARD = 2
    LOW = 3


class Script(Customization):
    scriptid = models.CharField("ID", max_length=60, unique=True, validators=[id_beginning("customscript")])
    name = models.CharField(max_length=200)
    type = models.CharField(max_length=20, choices=ScriptType)
    source = models.CharField(max_length=300, help_text="The name under which its code is registered.")
    parameters = models.JSONField(default=list, blank=True)
    owner_email = models.EmailField("owner's email", default="script-owner@example.com")
    notify_owner = models.BooleanField(
        default=True, help_text="Whether uncaught errors are emailed to the owner."
    )

    def __str__(self) -> str:
        return self.name

    @property
    def runs_as_task(self) -> bool:
        return self.type in (ScriptType.MAP_REDUCE, ScriptType.SCHEDULED)


class Deployment(Customization):
    class Status(models.TextChoices):
        TESTING = "TESTING", "Testing"
        NOT_SCHEDULED = "NOTSCHEDULED", "Not Scheduled"
        SCHEDULED = "SCHEDULED", "Scheduled"
        RELEASED = "RELEASED", "Released"

    script = models.ForeignKey(Script, models.CASCADE, related_name="deployments")
    scriptid = models.CharField("ID", max_length=60, validators=[id_beginning("customdeploy")])
    title = models.CharField(max_length=200)
    status = models.CharField(max_length=12, choices=Status, default=Status.NOT_SCHEDULED)
    is_deployed = models.BooleanField("deployed", default=True)
    log_level = models.SmallIntegerField(choices=LogLevel, default=LogLevel.DEBUG)
    record_type = models.CharField("applies to", max_length=60, blank=True)
    parameters = models.JSONField(default=dict, blank=True)

    priority = models.SmallIntegerField(choices=Priority, default=Priority.STANDARD)
    # Documented: a Map/Reduce deployment starts with a concurrency limit of 2, a buffer size of 1,
    # a yield after 60 minutes, and all stages submitted at once.
    concurrency_limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_PROCESSORS)],
        help_text="Parallel map or reduce jobs within one task. Blank means all processors.",
    )
    buffer_size = models.PositiveSmallIntegerField(
        choices=[(size, str(size)) for size in BUFFER_SIZES],
        default=1,
        help_text="How many pairs a job takes before it saves its progress.",
    )
    yield_after_minutes = models.PositiveSmallIntegerField(
        default=60, validators=[MinValueValidator(3), MaxValueValidator(60)]
    )
    submit_all_stages = models.BooleanField(
        "submit all stages at once", default=True, help_text="Later stages keep the task's place in line."
    )

    days = models.CharField(max_length=200, choices=DAYS, default="FREQ=DAILY")
    start_date = models.DateField(null=True, blank=True)
    start_time = models.TimeField(default=time.min)
    repeat_minutes = models.PositiveSmallIntegerField(
        "repeat", choices=REPEATS, null=True, blank=True, help_text="From the start time until midnight."
    )
    next_due = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "script deployment"
        constraints = [models.UniqueConstraint(fields=["script", "scriptid"], name="one_deployment_per_id")]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not (self.is_deployed and self.status == self.Status.SCHEDULED):
            self.next_due = None
        # An occurrence that is due, and that beat has yet to see, is not lost to an edit.
        elif self.next_due is None or self.next_due > world.now():
            self.start_date = self.start_date or world.today()
            self.next_due = self.recurrence.after(world.now())
        super().save(*args, **kwargs)

    @property
    def recurrence(self) -> Recurrence:
        return Recurrence(self.days, self.start_date or world.today(), self.start_time, self.repeat_minutes)
