"""Buyers, who enter the dates that vendors confirm on their purchase orders."""

from collections.abc import Mapping
from datetime import date
from itertools import takewhile

from mocknetsuite import db
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import record, search
from mocknetsuite.scripting import steps
from mocknetsuite.scripting.governance import TIME_LIMIT_EXCEEDED
from orchestrator.engine import actors
from orchestrator.flows.seeding import employee

BUYERS = 4
PAUSE_SECONDS = 2
MOST_SAVES = 3


def start(due_dates: Mapping[int, date], buyers: int = BUYERS, pause: int = PAUSE_SECONDS) -> None:
    """Share out some orders that have no due date yet."""
    edits = [(order, due.isoformat()) for order, due in due_dates.items()]
    with db.transaction():
        for index in range(min(buyers, len(edits))):
            name = f"Buyer {index + 1}"
            actors.start(name, enter_dates, employee(name), edits=edits[index::buyers], pause=pause)


@actors.routine
def enter_dates(edits: list[tuple[int, str]], pause: int) -> None:
    # A buyer who was cut off starts with the last order saved, whose user event may never have run.
    saved = len(list(takewhile(_has_date, (order for order, _ in edits))))
    for order, due in edits[max(saved - 1, 0) :]:
        _enter_date(order, date.fromisoformat(due))
        steps.stall(pause)


def _has_date(order_id: int) -> bool:
    return bool(search.lookup_fields("purchaseorder", order_id, "duedate").get("duedate"))


def _enter_date(order_id: int, due: date) -> None:
    """A buyer saves again when the page times out, and moves on after any other error."""
    for _ in range(MOST_SAVES):
        try:
            order = record.load("purchaseorder", order_id)
            order.set_value("duedate", due)
            order.save()
        except SuiteScriptError as error:
            if error.name == TIME_LIMIT_EXCEEDED:
                continue
        return
