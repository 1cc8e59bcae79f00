import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0001_initial"),
        ("scripting", "0004_saved_searches"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrunedTask",
            fields=[
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pruned",
                        serialize=False,
                        to="scripting.task",
                    ),
                ),
                (
                    "counts",
                    models.JSONField(
                        help_text="By stage: its total, how many were left pending, and their bytes."
                    ),
                ),
            ],
        ),
    ]
