from django.db import migrations


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("records", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StagedLine",
            fields=[],
            options={
                "verbose_name": "staged invoice line",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
    ]
