import datetime

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Script",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "scriptid",
                    models.CharField(
                        max_length=60,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A(customscript)[a-z0-9_]+\\Z",
                                "Begin with customscript, and use only lower-case letters, digits and underscores.",
                            )
                        ],
                        verbose_name="ID",
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("MAP_REDUCE", "Map/Reduce"),
                            ("SCHEDULED_SCRIPT", "Scheduled"),
                            ("USER_EVENT", "User Event"),
                            ("WORKFLOW_ACTION", "Workflow Action"),
                            ("SUITELET", "Suitelet"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        help_text="The name under which its code is registered.", max_length=300
                    ),
                ),
                ("parameters", models.JSONField(blank=True, default=list)),
                (
                    "owner_email",
                    models.EmailField(
                        default="script-owner@example.com", max_length=254, verbose_name="owner's email"
                    ),
                ),
                (
                    "notify_owner",
                    models.BooleanField(
                        default=True, help_text="Whether uncaught errors are emailed to the owner."
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Workflow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "scriptid",
                    models.CharField(
                        max_length=60,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A(customworkflow)[a-z0-9_]+\\Z",
                                "Begin with customworkflow, and use only lower-case letters, digits and underscores.",
                            )
                        ],
                        verbose_name="ID",
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("record_type", models.CharField(max_length=60)),
                (
                    "released",
                    models.BooleanField(
                        default=True, help_text="A workflow that is not released does nothing."
                    ),
                ),
                ("definition", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Deployment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "scriptid",
                    models.CharField(
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A(customdeploy)[a-z0-9_]+\\Z",
                                "Begin with customdeploy, and use only lower-case letters, digits and underscores.",
                            )
                        ],
                        verbose_name="ID",
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("TESTING", "Testing"),
                            ("NOTSCHEDULED", "Not Scheduled"),
                            ("SCHEDULED", "Scheduled"),
                            ("RELEASED", "Released"),
                        ],
                        default="NOTSCHEDULED",
                        max_length=12,
                    ),
                ),
                ("is_deployed", models.BooleanField(default=True, verbose_name="deployed")),
                (
                    "log_level",
                    models.SmallIntegerField(
                        choices=[(1, "Debug"), (2, "Audit"), (3, "Error"), (4, "Emergency")], default=1
                    ),
                ),
                ("record_type", models.CharField(blank=True, max_length=60, verbose_name="applies to")),
                ("parameters", models.JSONField(blank=True, default=dict)),
                (
                    "priority",
                    models.SmallIntegerField(choices=[(1, "High"), (2, "Standard"), (3, "Low")], default=2),
                ),
                (
                    "concurrency_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=2,
                        help_text="Parallel map or reduce jobs within one task. Blank means all processors.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                    ),
                ),
                (
                    "buffer_size",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "1"), (2, "2"), (4, "4"), (8, "8"), (16, "16"), (32, "32"), (64, "64")],
                        default=1,
                        help_text="How many pairs a job takes before it saves its progress.",
                    ),
                ),
                (
                    "yield_after_minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(3),
                            django.core.validators.MaxValueValidator(60),
                        ],
                    ),
                ),
                (
                    "submit_all_stages",
                    models.BooleanField(
                        default=True,
                        help_text="Later stages keep the task's place in line.",
                        verbose_name="submit all stages at once",
                    ),
                ),
                (
                    "days",
                    models.CharField(
                        choices=[
                            ("FREQ=DAILY", "Every day"),
                            ("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "Every weekday"),
                            ("FREQ=WEEKLY", "Every week"),
                            ("FREQ=MONTHLY", "Every month"),
                            ("FREQ=DAILY;COUNT=1", "Once"),
                        ],
                        default="FREQ=DAILY",
                        max_length=200,
                    ),
                ),
                ("start_date", models.DateField(blank=True, null=True)),
                ("start_time", models.TimeField(default=datetime.time(0, 0))),
                (
                    "repeat_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (15, "Every 15 minutes"),
                            (30, "Every 30 minutes"),
                            (60, "Every hour"),
                            (120, "Every 2 hours"),
                            (240, "Every 4 hours"),
                            (360, "Every 6 hours"),
                            (480, "Every 8 hours"),
                            (720, "Every 12 hours"),
                        ],
                        help_text="From the start time until midnight.",
                        null=True,
                        verbose_name="repeat",
                    ),
                ),
                ("next_due", models.DateTimeField(editable=False, null=True)),
                (
                    "script",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deployments",
                        to="scripting.script",
                    ),
                ),
            ],
            options={
                "verbose_name": "script deployment",
            },
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("PENDING", "Pending"),
                            ("PROCESSING", "Processing"),
                            ("COMPLETE", "Complete"),
                            ("FAILED", "Failed"),
                        ],
                        default="PENDING",
                        max_length=10,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GET_INPUT", "Get Input Data"),
                            ("MAP", "Map"),
                            ("SHUFFLE", "Shuffle"),
                            ("REDUCE", "Reduce"),
                            ("SUMMARIZE", "Summarize"),
                            ("EXECUTE", "Execute"),
                        ],
                        help_text="Blank until it is queued.",
                        max_length=10,
                    ),
                ),
                ("params", models.JSONField(default=dict, verbose_name="parameters")),
                (
                    "invocation",
                    models.CharField(
                        choices=[
                            ("scheduled", "Schedule"),
                            ("ondemand", "N/task"),
                            ("userinterface", "Save and Execute"),
                        ],
                        max_length=15,
                        verbose_name="submitted by",
                    ),
                ),
                ("user", models.BigIntegerField()),
                ("user_name", models.TextField()),
                ("role", models.IntegerField()),
                ("submitted_at", models.DateTimeField(verbose_name="submitted")),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                ("error", models.TextField(blank=True, help_text="Why it failed.")),
                (
                    "resubmit_params",
                    models.JSONField(help_text="A submit of itself, held until it ends.", null=True),
                ),
                (
                    "deployment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="scripting.deployment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(verbose_name="time")),
                ("record_type", models.CharField(blank=True, max_length=60)),
                ("record_id", models.BigIntegerField(null=True)),
                (
                    "level",
                    models.SmallIntegerField(
                        choices=[(1, "Debug"), (2, "Audit"), (3, "Error"), (4, "Emergency")]
                    ),
                ),
                ("title", models.CharField(max_length=99)),
                ("details", models.TextField()),
                (
                    "script",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="log", to="scripting.script"
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="scripting.task",
                    ),
                ),
            ],
            options={
                "verbose_name": "execution log entry",
                "verbose_name_plural": "execution log entries",
            },
        ),
        migrations.CreateModel(
            name="WorkflowInstance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("record_id", models.BigIntegerField()),
                ("state", models.CharField(max_length=60)),
                (
                    "workflow",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="instances",
                        to="scripting.workflow",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="deployment",
            constraint=models.UniqueConstraint(fields=("script", "scriptid"), name="one_deployment_per_id"),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("deployment",),
                name="one_unfinished_task_per_deployment",
            ),
        ),
        migrations.AddConstraint(
            model_name="workflowinstance",
            constraint=models.UniqueConstraint(
                fields=("workflow", "record_id"), name="one_instance_per_record"
            ),
        ),
    ]
