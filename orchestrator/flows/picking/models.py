import json
from typing import Any, ClassVar

from django.db import models
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from mocknetsuite.records.models import OtherRecord, Record
from mocknetsuite.records.models.tables import RecordManager
from orchestrator.flows.picking.scripts import common


class PickBatch(Record):
    """The orders that a picker submitted together. Like any record, it is written only by the store."""

    record_type = common.BATCH

    class Status(models.TextChoices):
        PENDING = common.PENDING
        PROCESSING = common.PROCESSING
        DONE = common.DONE
        FAILED = common.FAILED

    status = models.CharField(max_length=10, choices=Status, db_index=True)
    orders = models.TextField(null=True, help_text="Their internal IDs, as a JSON list of strings.")
    picker = models.TextField(null=True)

    class Meta:
        verbose_name_plural = "pick batches"

    @property
    def order_ids(self) -> list[int]:
        return [int(order) for order in json.loads(self.orders or "[]")]


class TicketManager(RecordManager):
    """Gives each ticket its `order` and `batch`, as if they were columns."""

    def get_queryset(self) -> models.QuerySet[Any]:
        fields = {"order": common.TICKET_ORDER, "batch": common.TICKET_BATCH}
        ids = {name: Cast(KT(f"data__{field}"), models.BigIntegerField()) for name, field in fields.items()}
        tickets: models.QuerySet[Any] = super().get_queryset().annotate(**ids)
        return tickets


class PickTicket(OtherRecord):
    record_type = common.TICKET

    objects: ClassVar[TicketManager] = TicketManager()

    class Meta:
        proxy = True

    @classmethod
    def orders_picked_twice(cls) -> models.QuerySet[Any]:
        counted: models.QuerySet[Any] = cls.objects.values("order").annotate(tickets=models.Count("pk"))
        return counted.filter(tickets__gt=1).values("order")

    @classmethod
    def of_orders_picked_twice(cls) -> models.QuerySet[Any]:
        # By key: PostgreSQL has no statistics on `order`, and would join on it with a nested loop.
        tickets = models.Window(models.Count("pk"), partition_by="order")
        counted: models.QuerySet[Any] = cls.objects.annotate(tickets=tickets)
        return counted.filter(tickets__gt=1).values("pk")
