"""What must be true of the books once the picking is over."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import get_text_list

from mocknetsuite.query import suiteql
from orchestrator.flows.picking.models import PickTicket
from orchestrator.flows.picking.screen import Screen
from orchestrator.flows.picking.scripts import common
from orchestrator.rehearsal.flow import Check, Violation
from orchestrator.rehearsal.rehearsal import Plan

_TICKETS = f"""
    SELECT {common.TICKET_ORDER}, BUILTIN.DF({common.TICKET_BATCH}) FROM {common.TICKET}
    WHERE {common.TICKET_ORDER} BETWEEN ? AND ? ORDER BY 1, id"""
_FULFILLMENTS = """
    SELECT l.createdfrom, t.tranid FROM transaction t JOIN transactionline l ON l.transaction = t.id
    WHERE t.type = 'ItemShip' AND l.mainline = 'T' AND l.createdfrom BETWEEN ? AND ? ORDER BY 1, t.id"""
_OPEN = f"SELECT t.id, t.tranid {common.open_orders()} AND t.id <= ? ORDER BY 1"


@dataclass
class Books:
    """One rehearsal's orders, oldest first. Read the properties only at the end, as they are kept."""

    plan: Plan
    orders: list[int]
    last_batch_before: int

    @cached_property
    def tickets(self) -> dict[int, list[str]]:
        """For each order, the batches that printed a ticket for it."""
        return self._by_order(_TICKETS)

    @cached_property
    def fulfillments(self) -> dict[int, list[str]]:
        return self._by_order(_FULFILLMENTS)

    @cached_property
    def open(self) -> list[int]:
        return list(self._by_order(_OPEN))

    @cached_property
    def listed(self) -> set[int]:
        """What a picker who paged through the list now would find."""
        listed: set[int] = set()
        start = self.orders[0]
        while start <= self.orders[-1] and (page := Screen.load(start).orders):
            listed.update(page)
            start = page[-1] + 1
        return listed.intersection(self.orders)

    def _by_order(self, sql: str) -> dict[int, list[str]]:
        own, found = set(self.orders), defaultdict(list)
        for order, text in suiteql.run(sql, [self.orders[0], self.orders[-1]]).rows:
            if order in own:
                found[order].append(text)
        return dict(found)


def _wrong_tickets(books: Books) -> Iterator[Violation]:
    for order in books.orders:
        batches = books.tickets.get(order, [])
        if len(batches) > 1:
            problem = f"it has {len(batches)} pick tickets, from {get_text_list(list(batches), 'and')}."
            first_two = (
                PickTicket.objects.filter(order=order).order_by("pk").values_list("batch", flat=True)[:2]
            )
            yield Violation(
                problem, "salesorder", order, [(common.BATCH, each) for each in first_two if each]
            )
        elif order in books.fulfillments and not batches:
            yield _about(order, "it was fulfilled without a pick ticket.")


def _second_fulfillments(books: Books) -> Iterator[Violation]:
    for order, numbers in books.fulfillments.items():
        if len(numbers) > 1:
            yield _about(order, f"it has {len(numbers)} fulfillments: {', '.join(numbers)}.")


def _stranded_orders(books: Books) -> Iterator[Violation]:
    for order in books.open:
        if order not in books.listed:
            yield _about(order, "it is still open, and the list does not show it to any picker.")


def _about(order: int, problem: str) -> Violation:
    return Violation(problem, "salesorder", order)


CHECKS = [
    Check("one_ticket_each", "each order that was picked has one pick ticket", _wrong_tickets),
    Check("one_fulfillment_each", "no order has two fulfillments", _second_fulfillments),
    Check("nothing_stranded", "every open order was picked, or is back on the list", _stranded_orders),
]
