from django.db import migrations, models

import mocknetsuite.db.sql


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0005_counts_and_balances"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="otherrecord",
            index=models.Index(
                models.F("type"),
                mocknetsuite.db.sql.JSONText("data", key="startdate"),
                condition=models.Q(("type", "accountingperiod")),
                name="period_by_start",
            ),
        ),
    ]
