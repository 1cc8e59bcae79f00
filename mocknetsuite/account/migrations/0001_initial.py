import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "processors",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="How many jobs run at once: 2 without SuiteCloud Plus, or 5 for each licence.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                    ),
                ),
                (
                    "abandon_stage_on_limit",
                    models.BooleanField(
                        default=False,
                        help_text="When a map or reduce call passes a limit, leave the stage's other keys pending.",
                        verbose_name="abandon a stage at a limit",
                    ),
                ),
                (
                    "drop_map_only_output",
                    models.BooleanField(
                        default=False,
                        help_text="Give summarize nothing that map wrote when there is no reduce, as some accounts report.",
                        verbose_name="drop map-only output",
                    ),
                ),
                (
                    "shuffle_pairs",
                    models.BooleanField(
                        default=False,
                        help_text="Hand out map and reduce keys in a seeded random order, as none is promised.",
                    ),
                ),
                (
                    "defer_own_submit",
                    models.BooleanField(
                        default=False,
                        help_text="Run it again when it ends, as Oracle documents. Practitioners report an error instead.",
                        verbose_name="hold a Map/Reduce's submit of itself",
                    ),
                ),
                (
                    "post_to_next_open_period",
                    models.BooleanField(
                        default=False,
                        help_text="Move a new transaction dated in a closed period, and do not refuse it.",
                    ),
                ),
            ],
            options={
                "verbose_name": "account settings",
                "verbose_name_plural": "account settings",
                "permissions": [("operate", "Can operate the sandbox"), ("query", "Can run SuiteQL")],
            },
        ),
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reading", models.DateTimeField()),
                ("read_at", models.DateTimeField()),
                ("speed", models.PositiveSmallIntegerField(default=1, help_text="0 is paused.")),
                ("goal", models.DateTimeField(null=True)),
                ("quiet_since", models.DateTimeField(help_text="When the wait for quiet began.", null=True)),
                ("quiet_for", models.DurationField(help_text="How long no record may change.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Email",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(verbose_name="sent")),
                ("author", models.TextField(verbose_name="from")),
                ("recipients", models.JSONField(verbose_name="to")),
                ("cc", models.JSONField(default=list)),
                ("bcc", models.JSONField(default=list)),
                ("subject", models.TextField()),
                ("body", models.TextField()),
                ("script", models.CharField(blank=True, max_length=100)),
                ("task", models.BigIntegerField(db_index=True, null=True)),
                (
                    "unhandled_error",
                    models.BooleanField(default=False, help_text="Sent by NetSuite, and not by the script."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Role",
            fields=[
                (
                    "internalid",
                    models.IntegerField(primary_key=True, serialize=False, verbose_name="internal ID"),
                ),
                ("scriptid", models.CharField(max_length=40, unique=True, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "permissions",
                    models.JSONField(
                        blank=True, default=dict, help_text="Levels from 0 to 4, by permission."
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("actor", models.CharField(max_length=200)),
                ("call", models.CharField(max_length=60)),
                ("task", models.BigIntegerField(null=True)),
                ("script", models.CharField(max_length=100)),
                ("entry_point", models.CharField(max_length=20)),
                ("record_type", models.CharField(max_length=60)),
                ("record_id", models.BigIntegerField(null=True)),
                ("expected_version", models.IntegerField(null=True)),
                ("version", models.IntegerField(null=True)),
                ("wrote", models.BooleanField()),
                ("units", models.IntegerField()),
                ("seconds", models.FloatField()),
                ("units_used", models.IntegerField(help_text="Of its call's budget, this step included.")),
                ("seconds_used", models.FloatField()),
                ("submitted_task", models.BigIntegerField(null=True)),
                ("error", models.CharField(max_length=200)),
                ("detail", models.TextField()),
                ("location", models.CharField(help_text="The script's module and line.", max_length=300)),
            ],
            options={
                "verbose_name": "trace event",
                "indexes": [
                    models.Index(fields=["record_id", "record_type"], name="event_by_record"),
                    models.Index(fields=["task"], name="event_by_task"),
                    models.Index(condition=models.Q(("wrote", True)), fields=["at"], name="event_writes"),
                    models.Index(
                        condition=models.Q(("error", ""), _negated=True), fields=["at"], name="event_errors"
                    ),
                ],
            },
        ),
    ]
