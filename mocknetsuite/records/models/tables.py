"""The few tables that hold every record. Only the store writes to them."""

from typing import Any, ClassVar

from django.db import models

from mocknetsuite import db
from mocknetsuite.records.fields import DIGITS


def money() -> Any:
    return models.DecimalField(max_digits=DIGITS, decimal_places=2, null=True)


class RecordManager(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        rows = super().get_queryset()
        return rows.filter(type=self.model.record_type) if self.model.record_type else rows


class Record(models.Model):
    #: A proxy model names the one record type that it shows.
    record_type: ClassVar[str] = ""
    #: The types in one table share internal and external IDs when the table names a group.
    record_group: ClassVar[str] = ""

    internalid = models.BigIntegerField("internal ID", primary_key=True)
    type = models.CharField(max_length=60)
    version = models.IntegerField()
    title = models.TextField("name", help_text="What a select that points at the record shows.")
    externalid = models.TextField("external ID", null=True)
    externalkey = models.TextField(null=True, unique=True, help_text="The group and the case-folded ID.")
    isinactive = models.BooleanField("inactive", null=True)
    created = models.DateTimeField()
    lastmodified = models.DateTimeField("last modified")
    data = models.JSONField(help_text="The fields that have no column of their own.")

    objects = RecordManager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Transaction(Record):
    record_group = "transaction"

    tranid = models.TextField("number", null=True)
    trandate = models.DateField("date", null=True)
    entity = models.BigIntegerField(null=True)
    subsidiary = models.BigIntegerField(null=True)
    postingperiod = models.BigIntegerField("posting period", null=True)
    approvalstatus = models.SmallIntegerField("approval status", null=True)
    createdfrom = models.BigIntegerField("created from", null=True, db_index=True)
    status = models.CharField(max_length=1, null=True)
    total = money()
    memo = models.TextField(null=True)

    class Meta:
        indexes = [models.Index(fields=["type", "internalid"], name="transaction_by_type")]


class TransactionLine(models.Model):
    """A sublist's line or, with no sublist, the main line that stands for the header in searches."""

    transaction = models.ForeignKey(Transaction, models.CASCADE, related_name="lines", db_index=False)
    sublist = models.CharField(max_length=30, null=True)
    line = models.IntegerField(help_text="The line's ID, which stays the same when others move.")
    sequence = models.IntegerField()
    mainline = models.BooleanField()
    account = models.BigIntegerField(null=True)
    subsidiary = models.BigIntegerField(null=True)
    amount = money()
    ledgeramount = money()  # positive for a debit, negative for a credit
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["transaction", "line"], name="one_line_per_id")]


class Entity(Record):
    record_group = "entity"

    subsidiary = models.BigIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["type", "internalid"], name="entity_by_type")]


class Item(Record):
    record_group = "item"


class OtherRecord(Record):
    """Lists and custom records. Each type counts its own internal IDs."""

    id = models.BigAutoField(primary_key=True)
    internalid = models.BigIntegerField("internal ID")

    class Meta:
        verbose_name = "other record"
        constraints = [models.UniqueConstraint(fields=["type", "internalid"], name="one_record_per_id")]
        indexes = [
            # Every posting looks for its period.
            models.Index(
                "type",
                db.JSONText("data", key="startdate"),
                condition=models.Q(type="accountingperiod"),
                name="period_by_start",
            )
        ]


class Sequence(models.Model):
    """The last internal ID or document number given out."""

    name = models.CharField(max_length=100, primary_key=True)
    last = models.BigIntegerField()
