import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CustomField",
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
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A(custbody|custcol|custentity|custitem|custrecord)[a-z0-9_]+\\Z",
                                "Begin with custbody or custcol or custentity or custitem or custrecord, and use only lower-case letters, digits and underscores.",
                            )
                        ],
                        verbose_name="ID",
                    ),
                ),
                ("label", models.CharField(max_length=200)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("TEXT", "Free-Form Text"),
                            ("TEXTAREA", "Text Area"),
                            ("CLOBTEXT", "Long Text"),
                            ("EMAIL", "Email Address"),
                            ("CHECKBOX", "Check Box"),
                            ("INTEGER", "Integer Number"),
                            ("FLOAT", "Decimal Number"),
                            ("CURRENCY", "Currency"),
                            ("DATE", "Date"),
                            ("DATETIMETZ", "Date/Time"),
                            ("SELECT", "List/Record"),
                        ],
                        max_length=12,
                    ),
                ),
                ("source", models.CharField(blank=True, max_length=60, verbose_name="list/record")),
                ("applies_to", models.JSONField(help_text="The record types that have the field.")),
                ("mandatory", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CustomRecordType",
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
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A(customrecord|customlist)[a-z0-9_]+\\Z",
                                "Begin with customrecord or customlist, and use only lower-case letters, digits and underscores.",
                            )
                        ],
                        verbose_name="ID",
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("include_name", models.BooleanField(default=True, verbose_name="include name field")),
                (
                    "optimistic_locking",
                    models.BooleanField(default=True, verbose_name="enable optimistic locking"),
                ),
            ],
            options={
                "verbose_name": "custom record type or list",
                "verbose_name_plural": "custom record types and lists",
            },
        ),
        migrations.CreateModel(
            name="Item",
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
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sequence",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("last", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Entity",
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
                ("subsidiary", models.BigIntegerField(null=True)),
            ],
            options={
                "indexes": [models.Index(fields=["type", "internalid"], name="entity_by_type")],
            },
        ),
        migrations.CreateModel(
            name="Customer",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.entity",),
        ),
        migrations.CreateModel(
            name="Employee",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.entity",),
        ),
        migrations.CreateModel(
            name="Vendor",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.entity",),
        ),
        migrations.CreateModel(
            name="InventoryItem",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.item",),
        ),
        migrations.CreateModel(
            name="OtherRecord",
            fields=[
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
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("internalid", models.BigIntegerField(verbose_name="internal ID")),
            ],
            options={
                "verbose_name": "other record",
                "constraints": [
                    models.UniqueConstraint(fields=("type", "internalid"), name="one_record_per_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="AccountingPeriod",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
        migrations.CreateModel(
            name="ExpenseCategory",
            fields=[],
            options={
                "verbose_name_plural": "expense categories",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
        migrations.CreateModel(
            name="LedgerAccount",
            fields=[],
            options={
                "verbose_name": "account",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
        migrations.CreateModel(
            name="Location",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
        migrations.CreateModel(
            name="Subsidiary",
            fields=[],
            options={
                "verbose_name_plural": "subsidiaries",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.otherrecord",),
        ),
        migrations.CreateModel(
            name="SystemNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("record_type", models.CharField(max_length=60)),
                ("record_id", models.BigIntegerField()),
                ("version", models.IntegerField(help_text="The record's version after the save.")),
                ("date", models.DateTimeField()),
                ("user", models.BigIntegerField()),
                ("name", models.TextField(verbose_name="set by")),
                ("role", models.IntegerField()),
                (
                    "context",
                    models.CharField(
                        choices=[
                            ("USERINTERFACE", "UI"),
                            ("USEREVENT", "User Event"),
                            ("WORKFLOW", "Workflow"),
                            ("SUITELET", "Suitelet"),
                            ("SCHEDULED", "Scheduled Script"),
                            ("MAPREDUCE", "Map/Reduce"),
                        ],
                        max_length=20,
                    ),
                ),
                ("task", models.BigIntegerField(null=True)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("Create", "Create"),
                            ("Set", "Set"),
                            ("Change", "Change"),
                            ("Unset", "Unset"),
                        ],
                        max_length=6,
                    ),
                ),
                ("field", models.CharField(max_length=60, null=True)),
                ("oldvalue", models.TextField(null=True, verbose_name="old value")),
                ("newvalue", models.TextField(null=True, verbose_name="new value")),
            ],
            options={
                "indexes": [
                    models.Index(fields=["record_id", "record_type"], name="note_by_record"),
                    models.Index(fields=["task"], name="note_by_task"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Transaction",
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
                ("tranid", models.TextField(null=True, verbose_name="number")),
                ("trandate", models.DateField(null=True, verbose_name="date")),
                ("entity", models.BigIntegerField(null=True)),
                ("subsidiary", models.BigIntegerField(null=True)),
                ("postingperiod", models.BigIntegerField(null=True, verbose_name="posting period")),
                ("approvalstatus", models.SmallIntegerField(null=True, verbose_name="approval status")),
                (
                    "createdfrom",
                    models.BigIntegerField(db_index=True, null=True, verbose_name="created from"),
                ),
                ("status", models.CharField(max_length=1, null=True)),
                ("total", models.DecimalField(decimal_places=2, max_digits=15, null=True)),
                ("memo", models.TextField(null=True)),
            ],
            options={
                "indexes": [models.Index(fields=["type", "internalid"], name="transaction_by_type")],
            },
        ),
        migrations.CreateModel(
            name="ExpenseReport",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="IntercompanyJournal",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="ItemFulfillment",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[],
            options={
                "verbose_name_plural": "journal entries",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="PurchaseOrder",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="SalesOrder",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="VendorBill",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="VendorCredit",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("records.transaction",),
        ),
        migrations.CreateModel(
            name="TransactionLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sublist", models.CharField(max_length=30, null=True)),
                (
                    "line",
                    models.IntegerField(help_text="The line's ID, which stays the same when others move."),
                ),
                ("sequence", models.IntegerField()),
                ("mainline", models.BooleanField()),
                ("account", models.BigIntegerField(null=True)),
                ("subsidiary", models.BigIntegerField(null=True)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=15, null=True)),
                ("ledgeramount", models.DecimalField(decimal_places=2, max_digits=15, null=True)),
                ("data", models.JSONField()),
                (
                    "transaction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="records.transaction",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("transaction", "line"), name="one_line_per_id")
                ],
            },
        ),
    ]
