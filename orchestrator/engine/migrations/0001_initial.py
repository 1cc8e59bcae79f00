import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("scripting", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("RESTART", "Restart the server"),
                            ("KILL", "Kill the task"),
                            ("THROW", "Throw an error"),
                            ("STALL", "Stall"),
                        ],
                        max_length=7,
                        verbose_name="what happens",
                    ),
                ),
                (
                    "moment",
                    models.CharField(
                        choices=[("before", "Before"), ("after", "After")],
                        default="after",
                        max_length=6,
                        verbose_name="when",
                    ),
                ),
                ("call", models.CharField(blank=True, max_length=60)),
                ("record_type", models.CharField(blank=True, max_length=60)),
                ("script", models.CharField(blank=True, max_length=100)),
                ("entry_point", models.CharField(blank=True, max_length=20)),
                (
                    "actor",
                    models.CharField(
                        blank=True, help_text="How the name of the actor begins.", max_length=200
                    ),
                ),
                (
                    "detail",
                    models.CharField(
                        blank=True,
                        help_text="A map or reduce key or, after a save, the record's name: Bill #4471.",
                        max_length=300,
                    ),
                ),
                (
                    "skip",
                    models.PositiveIntegerField(
                        default=0, help_text="How many matching steps to let pass first."
                    ),
                ),
                (
                    "times",
                    models.PositiveIntegerField(
                        default=1, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                ("seconds", models.PositiveIntegerField(default=0, help_text="How long a stall lasts.")),
                (
                    "error_name",
                    models.CharField(default="UNEXPECTED_ERROR", help_text="What is thrown.", max_length=100),
                ),
                ("scripts", models.JSONField(default=list, editable=False)),
                ("after_task", models.BigIntegerField(default=0, editable=False)),
                ("armed", models.BooleanField(db_index=True, default=True, editable=False)),
                ("matched", models.BigIntegerField(default=0, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="progress",
                        serialize=False,
                        to="scripting.task",
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        help_text="A task keeps the code that it was queued with.", max_length=300
                    ),
                ),
                ("parameters", models.JSONField(help_text="And the parameters that this code declares.")),
                ("place_in_line", models.DateTimeField()),
                ("persisted_bytes", models.BigIntegerField(default=0)),
                ("abandoned", models.BooleanField(default=False, help_text="No more pairs are handed out.")),
            ],
        ),
        migrations.CreateModel(
            name="Actor",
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
                            ("CANCELED", "Cancelled"),
                            ("RETRY", "Retry"),
                        ],
                        default="PENDING",
                        max_length=10,
                    ),
                ),
                (
                    "lease",
                    models.IntegerField(
                        default=0, help_text="Moves on when the work is taken from its holder."
                    ),
                ),
                (
                    "lease_expires",
                    models.DateTimeField(help_text="In real time. Only live work has one.", null=True),
                ),
                ("worker", models.CharField(blank=True, max_length=200)),
                (
                    "resting_until",
                    models.DateTimeField(help_text="The end of its last long stall or wait.", null=True),
                ),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                ("name", models.CharField(max_length=200)),
                ("routine", models.CharField(max_length=200)),
                ("arguments", models.JSONField()),
                ("user", models.BigIntegerField()),
                ("user_name", models.TextField()),
                ("role", models.IntegerField()),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "indexes": [models.Index(fields=["status"], name="actor_by_status")],
            },
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("GET_INPUT", "Get Input Data"),
                            ("MAP", "Map"),
                            ("SHUFFLE", "Shuffle"),
                            ("REDUCE", "Reduce"),
                            ("SUMMARIZE", "Summarize"),
                            ("EXECUTE", "Execute"),
                        ],
                        max_length=10,
                    ),
                ),
                ("pair", models.BigIntegerField(db_index=True, null=True)),
                ("key", models.TextField()),
                ("execution_no", models.IntegerField()),
                ("error", models.TextField(help_text="As JSON.")),
                ("record_type", models.CharField(blank=True, max_length=60)),
                ("record_id", models.BigIntegerField(null=True)),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="failures",
                        to="scripting.task",
                    ),
                ),
            ],
            options={
                "verbose_name": "failed attempt",
            },
        ),
        migrations.CreateModel(
            name="Job",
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
                            ("CANCELED", "Cancelled"),
                            ("RETRY", "Retry"),
                        ],
                        default="PENDING",
                        max_length=10,
                    ),
                ),
                (
                    "lease",
                    models.IntegerField(
                        default=0, help_text="Moves on when the work is taken from its holder."
                    ),
                ),
                (
                    "lease_expires",
                    models.DateTimeField(help_text="In real time. Only live work has one.", null=True),
                ),
                ("worker", models.CharField(blank=True, max_length=200)),
                (
                    "resting_until",
                    models.DateTimeField(help_text="The end of its last long stall or wait.", null=True),
                ),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("GET_INPUT", "Get Input Data"),
                            ("MAP", "Map"),
                            ("SHUFFLE", "Shuffle"),
                            ("REDUCE", "Reduce"),
                            ("SUMMARIZE", "Summarize"),
                            ("EXECUTE", "Execute"),
                        ],
                        max_length=10,
                    ),
                ),
                ("priority", models.SmallIntegerField(choices=[(1, "High"), (2, "Standard"), (3, "Low")])),
                ("queued_at", models.DateTimeField(verbose_name="queued")),
                ("processor", models.PositiveSmallIntegerField(null=True)),
                (
                    "concurrency",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Its task's running jobs at its start."
                    ),
                ),
                ("units", models.IntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("yielded", models.BooleanField(default=False)),
                (
                    "predecessor",
                    models.ForeignKey(
                        help_text="The job that a restart cut short.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="engine.job",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="scripting.task"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["status", "priority", "queued_at", "id"], name="waiting_line")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "PROCESSING")),
                        fields=("processor",),
                        name="one_job_per_processor",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("GET_INPUT", "Get Input Data"),
                            ("MAP", "Map"),
                            ("SHUFFLE", "Shuffle"),
                            ("REDUCE", "Reduce"),
                            ("SUMMARIZE", "Summarize"),
                            ("EXECUTE", "Execute"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.TextField()),
                ("value", models.TextField(help_text="For reduce, a JSON list of the key's values.")),
                (
                    "state",
                    models.CharField(
                        choices=[("PENDING", "Pending"), ("COMPLETE", "Complete"), ("FAILED", "Failed")],
                        max_length=8,
                    ),
                ),
                (
                    "job",
                    models.BigIntegerField(
                        help_text="The job whose buffer it is in, or was. 0 until one takes it."
                    ),
                ),
                ("attempts", models.IntegerField()),
                ("queued_at", models.DateTimeField(verbose_name="queued")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="scripting.task",
                    ),
                ),
            ],
            options={
                "verbose_name": "key",
                "indexes": [
                    models.Index(fields=["task", "stage", "state", "job", "id"], name="pairs_to_take")
                ],
            },
        ),
    ]
