"""What must be true of the items once the buyers and the queue have finished."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from mocknetsuite.records.models import InventoryItem, PurchaseOrder
from mocknetsuite.scripting.models import Task
from orchestrator.flows.queue import requests
from orchestrator.flows.queue.models import QueueRecord
from orchestrator.flows.queue.requests import Outcome
from orchestrator.flows.queue.scripts import common
from orchestrator.flows.queue.scripts.common import Request
from orchestrator.rehearsal.flow import Check, Violation
from orchestrator.rehearsal.rehearsal import Rehearsal

_DROPPED = {
    Outcome.WAITING: "is still in the queue, and nothing will start it",
    Outcome.NOT_APPLIED: "did not reach all of its items, and is not in the queue",
}


@dataclass
class Books:
    """One rehearsal's orders. What is cached is for the checks, which come last."""

    rehearsal: Rehearsal
    order_ids: list[int]

    @property
    def orders(self) -> QuerySet[PurchaseOrder]:
        return PurchaseOrder.objects.filter(pk__range=(self.order_ids[0], self.order_ids[-1]))

    @property
    def runs(self) -> QuerySet[Task]:
        return self.rehearsal.tasks().filter(deployment__script__scriptid=common.UPDATE)

    @cached_property
    def made(self) -> list[Request]:
        own = set(self.order_ids)
        return [request for request in requests.made_by(self.orders) if request["order"] in own]

    @cached_property
    def outcomes(self) -> dict[int, Outcome]:
        return requests.outcomes(self.made)

    @cached_property
    def turns(self) -> dict[int, list[Request]]:
        """Each item's requests in their rightful order. An order that was saved twice comes twice."""
        turns = defaultdict(list)
        for request in self._as_queued() or self._as_saved():
            for item in request["items"]:
                turns[item].append(request)
        return dict(sorted(turns.items()))

    def _as_queued(self) -> list[Request]:
        # A finished request's queue record is deleted, so only the trace still has its name.
        created = self.rehearsal.events().filter(record_type=common.QUEUE, wrote=True, version=1)
        by_id = {request["id"]: request for request in self.made}
        names = created.order_by("record_id").values_list("detail", flat=True)
        return [by_id[name] for name in names if name in by_id]

    def _as_saved(self) -> list[Request]:
        saves = self.rehearsal.events().filter(record_type="purchaseorder", wrote=True).order_by("id")
        by_order = {request["order"]: request for request in self.made}
        return [by_order[order] for order in saves.values_list("record_id", flat=True) if order in by_order]


def _dropped_requests(books: Books) -> Iterator[Violation]:
    for order in books.order_ids:
        if order not in books.outcomes:
            yield Violation("its due date was never saved.", "purchaseorder", order)
        elif problem := _DROPPED.get(books.outcomes[order]):
            yield Violation(f"its request {problem}.", "purchaseorder", order)


def _requests_out_of_turn(books: Books) -> Iterator[Violation]:
    for item, marks in requests.marks_on_items(books.made).items():
        turns = [request["id"] for request in books.turns.get(item, ())]
        own, to_come, previous = set(turns), iter(turns), ""
        for mark in filter(own.__contains__, marks):
            if mark not in to_come:  # which uses up the turns as far as this one
                yield Violation(f"it got {mark} after {previous}, a later request.", "inventoryitem", item)
                break
            previous = mark


def _overlapping_runs(books: Books) -> Iterator[Violation]:
    started = books.runs.exclude(started_at=None).order_by("started_at", "pk")
    running: list[Task] = []
    for run in started:
        assert run.started_at
        running = [each for each in running if each.finished_at is None or each.finished_at > run.started_at]
        if running:
            problem = f"{run} started while {running[0]} was still running."
            yield Violation(problem, tasks=[running[0].pk, run.pk])
        running.append(run)


def _wrong_etas(books: Books) -> Iterator[Violation]:
    etas = dict(
        InventoryItem.objects.filter(pk__in=books.turns).values_list("pk", f"data__{common.ITEM_ETA}")
    )
    for item, turns in books.turns.items():
        parked = any(books.outcomes[request["order"]] is Outcome.PARKED for request in turns)
        if not parked and etas[item] != turns[-1]["eta"]:
            problem = f"its ETA is {etas[item] or 'empty'}, and its last request was {turns[-1]['id']}."
            yield Violation(problem, "inventoryitem", item)


def figures(books: Books) -> dict[str, int]:
    outcomes = Counter(books.outcomes.values())
    return {
        "requests made": len(books.made),
        **{
            f"requests {outcome.lower()}": outcomes[outcome]
            for outcome in Outcome
            if outcome != Outcome.SUPERSEDED
        },
        "Map/Reduce runs": books.runs.count(),
    }


def progress(books: Books) -> float:
    saved = books.orders.filter(version__gt=1).count()
    waiting = QueueRecord.objects.filter(parked=False, purchase_order__gte=books.order_ids[0]).count()
    return min(max(saved - waiting, 0) / len(books.order_ids), 1)


CHECKS = [
    Check("none_dropped", "every request was applied, or parked with its error", _dropped_requests),
    Check(
        "in_order", "each item got its requests in the order in which they were made", _requests_out_of_turn
    ),
    Check("one_at_a_time", "no two runs of the Map/Reduce overlapped", _overlapping_runs),
    Check("etas_correct", "each item ends as if its requests had run one by one", _wrong_etas),
]
