from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("records", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PickBatch",
            fields=[
                (
                    "internalid",
                    models.BigIntegerField(primary_key=True, serialize=False, verbose_name="internal ID"),
                ),
                ("type", models.CharField(max_length=60)),
                ("version", models.IntegerField()),
                (
                    "title",
                    models.TextField(
                        help_text="What a select that points at the record shows.", verbose_name="name"
                    ),
                ),
                ("externalid", models.TextField(null=True, verbose_name="external ID")),
                (
                    "externalkey",
                    models.TextField(help_text="The group and the case-folded ID.", null=True, unique=True),
                ),
                ("isinactive", models.BooleanField(null=True, verbose_name="inactive")),
                ("created", models.DateTimeField()),
                ("lastmodified", models.DateTimeField(verbose_name="last modified")),
                ("data", models.JSONField(help_text="The fields that have no column of their own.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("PENDING", "Pending"),
                            ("PROCESSING", "Processing"),
                            ("DONE", "Done"),
                            ("FAILED", "Failed"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                (
                    "orders",
                    models.TextField(help_text="Their internal IDs, as a JSON list of strings.", null=True),
                ),
                ("picker", models.TextField(null=True)),
            ],
            options={
                "verbose_name_plural": "pick batches",
            },
        ),
        migrations.CreateModel(
            name="PickTicket",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
    ]
