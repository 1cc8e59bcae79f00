from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Borrowed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("flow", models.CharField(max_length=40)),
                ("variant", models.CharField(max_length=40)),
                ("speed", models.PositiveSmallIntegerField()),
                ("processors", models.PositiveSmallIntegerField()),
                (
                    "customization",
                    models.TextField(help_text="The flow's fields, workflows, scripts and deployments."),
                ),
                (
                    "actors",
                    models.JSONField(default=list, help_text="The actors that the rehearsal started."),
                ),
                ("faults", models.JSONField(default=list, help_text="The faults that it armed.")),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("flow", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("variant", models.CharField(max_length=40)),
            ],
        ),
    ]
