from datetime import time
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from mocknetsuite import db, world
from mocknetsuite.account.models import MOST_PROCESSORS, Role
from mocknetsuite.account.revision import Customization
from mocknetsuite.records.models.custom import id_beginning
from mocknetsuite.scripting.recurrence import REPEATS, Recurrence

BUFFER_SIZES = (1, 2, 4, 8, 16, 32, 64)
#: What a deployment applies to when it applies to every record type.
ALL_RECORDS = "record"
#: The execution contexts that can set off a user event or a workflow here.
CONTEXTS = ("USERINTERFACE", "MAPREDUCE", "SCHEDULED", "SUITELET", "RESTLET", "WORKFLOW")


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
    source = models.CharField(
        max_length=300, help_text="Its file in the File Cabinet, or the name under which it is built in."
    )
    #: The File Cabinet paths of what it imports, and its calls that are not simulated.
    imports = models.JSONField(default=list, blank=True)
    unsupported = models.JSONField(default=list, blank=True)
    inferred = models.BooleanField(default=False, help_text="It was loaded with no XML to declare it.")
    inactive = models.BooleanField(default=False, help_text="No deployment of an inactive script runs.")
    parameters = models.JSONField(default=list, blank=True)
    owner_email = models.EmailField("owner's email", default="script-owner@example.com")
    notify_owner = models.BooleanField(
        default=True, help_text="Whether uncaught errors are emailed to the owner."
    )

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        with db.transaction():
            super().save(*args, **kwargs)
            # Whether they are due depends on whether the script is active.
            for deployment in self.deployments.filter(status=Deployment.Status.SCHEDULED):
                deployment.save(update_fields=["next_due", "start_date"])

    @property
    def in_cabinet(self) -> bool:
        return self.source.startswith("/")

    @property
    def statuses(self) -> list["Deployment.Status"]:
        """Those that its deployments may have, with the usual one first."""
        status = Deployment.Status
        if self.runs_as_task:
            return [status.NOT_SCHEDULED, status.SCHEDULED, status.TESTING]
        return [status.RELEASED, status.TESTING]

    @property
    def runs_on_records(self) -> bool:
        return self.type in (ScriptType.USER_EVENT, ScriptType.WORKFLOW_ACTION)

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
    event_type = models.CharField(max_length=30, blank=True, help_text="Blank means every event.")
    execution_contexts = models.JSONField(default=list, blank=True, help_text="None means every context.")
    run_as = models.ForeignKey(
        Role,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="execute as role",
        help_text="Blank means the caller's role.",
    )
    parameters = models.JSONField(default=dict, blank=True)
    inferred = models.BooleanField(default=False, help_text="It was made for a script that came without one.")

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

    #: A recurrence rule.
    days = models.CharField(max_length=200, default="FREQ=DAILY")
    start_date = models.DateField(null=True, blank=True)
    end_date = models.DateField(null=True, blank=True)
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
        if not (self.is_active and self.status == self.Status.SCHEDULED):
            self.next_due = None
        # An occurrence that is due, and that beat has yet to see, is not lost to an edit.
        elif self.next_due is None or self.next_due > world.now():
            self.start_date = self.start_date or world.today()
            self.next_due = self.recurrence.after(world.now())
        super().save(*args, **kwargs)

    @property
    def is_active(self) -> bool:
        return self.is_deployed and not self.script.inactive

    @property
    def recurrence(self) -> Recurrence:
        start = self.start_date or world.today()
        return Recurrence(self.days, start, self.start_time, self.repeat_minutes, self.end_date)

    def hears(self, event_type: str, context: str) -> bool:
        # Documented: a user event's deployment may be held to one event type, and to some execution contexts.
        return self.event_type in ("", event_type) and context in (self.execution_contexts or [context])
