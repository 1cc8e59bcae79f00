"""What purchase orders have asked for and what came of it, read from the books."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from django.db.models import QuerySet

from mocknetsuite.account.models import Event
from mocknetsuite.records.models import PurchaseOrder, SystemNote, TransactionLine
from orchestrator.flows.queue.models import QueueRecord
from orchestrator.flows.queue.scripts import common
from orchestrator.flows.queue.scripts.common import Request
from orchestrator.upkeep import pruning


class Outcome(StrEnum):
    APPLIED = "Applied"
    WAITING = "Waiting"
    PARKED = "Parked"
    #: Put back in the queue after later requests had reached its items.
    SUPERSEDED = "Superseded"
    NOT_APPLIED = "Not applied"


def made_by(orders: QuerySet[PurchaseOrder]) -> list[Request]:
    """The request that goes with each order's present due date."""
    dated = orders.filter(data__has_key="duedate").order_by("pk")
    items = defaultdict(set)
    lines = TransactionLine.objects.filter(transaction__in=dated, sublist="item")
    for order, line in lines.values_list("transaction", "data"):
        items[order].add(line["item"])
    return [
        Request(id=common.request_id(number or "", eta), order=order, eta=eta, items=sorted(items[order]))
        for order, number, eta in dated.values_list("pk", "tranid", "data__duedate")
    ]


def marks_on_items(requests: Sequence[Request]) -> dict[int, list[str]]:
    """For each item that these requests name, the ids that have been left on it, oldest first."""
    marks: dict[int, list[str]] = {item: [] for request in requests for item in request["items"]}
    notes = SystemNote.objects.filter(
        record_id__in=marks, record_type="inventoryitem", field=common.ITEM_REQUEST
    )
    for item, request_id in notes.order_by("id").values_list("record_id", "newvalue"):
        marks[item].append(request_id or "")
    return marks


@pruning.spared
def _put_back() -> QuerySet[Event]:
    """The saves of the requests that someone unparked. Their queue records are gone, but these name them."""
    unparked = SystemNote.objects.filter(record_type=common.QUEUE, field=common.PARKED, newvalue="F")
    return Event.objects.filter(
        record_type=common.QUEUE, record_id__in=unparked.values("record_id"), wrote=True
    )


def outcomes(requests: Sequence[Request]) -> dict[int, Outcome]:
    """By order."""
    queued = {
        name: Outcome.PARKED if parked and error else Outcome.WAITING
        for name, parked, error in QueueRecord.objects.order_by("pk").values_list("title", "parked", "error")
    }
    # Read second, so that a request that finishes meanwhile is found in one or the other.
    reached = {(item, mark) for item, marks in marks_on_items(requests).items() for mark in marks}
    put_back = set(_put_back().values_list("detail", flat=True))

    def outcome(request: Request) -> Outcome:
        if request["id"] in queued:
            return queued[request["id"]]
        if all((item, request["id"]) in reached for item in request["items"]):
            return Outcome.APPLIED
        return Outcome.SUPERSEDED if request["id"] in put_back else Outcome.NOT_APPLIED

    return {request["order"]: outcome(request) for request in requests}
