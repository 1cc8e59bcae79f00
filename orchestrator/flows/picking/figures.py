"""The numbers in a rehearsal's report."""

import time

from django.db import transaction
from django.db.models import Max

from mocknetsuite import db
from mocknetsuite.errors import NotSimulated
from mocknetsuite.query import backend, suiteql
from mocknetsuite.records.models import SalesOrder, Transaction
from orchestrator.flows.picking.checks import Books
from orchestrator.flows.picking.models import PickBatch
from orchestrator.flows.picking.scripts import common, patched, scan


def progress(books: Books) -> float:
    """How far down the list the fulfillments have come."""
    first, last = books.orders[0], books.orders[-1]
    latest = Transaction.objects.filter(createdfrom__range=(first, last)).aggregate(id=Max("createdfrom"))
    return (latest["id"] - first + 1) / (last - first + 1) if latest["id"] else 0


def figures(books: Books) -> dict[str, object]:
    batches = PickBatch.objects.filter(pk__gt=books.last_batch_before).exclude(orders=None)
    counts: dict[str, object] = {
        "batches submitted": batches.count(),
        "pick tickets printed": sum(map(len, books.tickets.values())),
        "orders fulfilled": len(books.fulfillments),
        "open orders on the list": len(books.listed),
    }
    plan = books.plan
    return counts | (_load_times(books, plan.options["window_minutes"]) if plan.variant == "scan" else {})


def _load_times(books: Books, window: int) -> dict[str, object]:
    """Both lists at their fullest: by now the work is done, and neither has anything left to search."""
    first, last = books.orders[0], books.orders[-1]
    with db.transaction():
        orders = SalesOrder.objects.filter(pk__range=(first, last)).update(status=common.OPEN)
        batches = PickBatch.objects.filter(pk__gt=books.last_batch_before).update(status=common.PENDING)
        times: dict[str, object] = {
            f"real time for scan's list, with {orders:,} open orders × {batches:,} waiting batches": _timed(
                scan.AVAILABLE, first, last
            ),
            "real time for patched's list, on the same data": _timed(patched.available(window), first, last),
        }
        transaction.set_rollback(True)
    return times


def _timed(available: str, first: int, last: int) -> str:
    sql = f"SELECT COUNT(*) {common.open_orders(available)} AND t.id <= ?"
    suiteql.run(sql, [0, 0])  # compiles it, which is no part of the comparison
    started = time.perf_counter()
    try:
        suiteql.run(sql, [first, last])
    except NotSimulated:
        return f"over {backend.MAX_SECONDS:g} s"
    return f"{1000 * (time.perf_counter() - started):,.1f} ms"
