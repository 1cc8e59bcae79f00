from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="QueueRecord",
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
                ("purchase_order", models.BigIntegerField(null=True)),
                ("eta", models.DateField(null=True, verbose_name="ETA")),
                ("items", models.TextField(help_text="Internal IDs, as JSON.", null=True)),
                ("failures", models.BigIntegerField(null=True)),
                ("parked", models.BooleanField(null=True)),
                ("error", models.TextField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ParkedRequest",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("queue.queuerecord",),
        ),
    ]
