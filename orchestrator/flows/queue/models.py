from django.db import models

from mocknetsuite.records.models import Record
from orchestrator.flows.queue.scripts import common


class QueueRecord(Record):
    """A request that waits its turn, or is parked. Its internal ID is its place in line."""

    record_type = common.QUEUE

    purchase_order = models.BigIntegerField(null=True)
    eta = models.DateField("ETA", null=True)
    items = models.TextField(null=True, help_text="Internal IDs, as JSON.")
    failures = models.BigIntegerField(null=True)
    parked = models.BooleanField(null=True)
    error = models.TextField(null=True)


class ParkedRequest(QueueRecord):
    # It names no type, so that a link to a queue record leads to that record's own page.
    record_type = ""

    class Meta:
        proxy = True
