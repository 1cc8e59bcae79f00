from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0005_bill_in_advance"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pruned",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.DateTimeField()),
            ],
        ),
    ]
