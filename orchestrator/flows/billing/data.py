"""Batches of supplier invoices, for rehearsals and the demo."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from random import Random
from typing import Any

from dateutil.relativedelta import relativedelta

from mocknetsuite import world
from mocknetsuite.account import revision
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import task
from mocknetsuite.records import store
from mocknetsuite.records.opening import ledger_account
from mocknetsuite.records.standard import periods
from orchestrator.flows.billing.scripts import common, owner, staging
from orchestrator.flows.billing.scripts.staging import Row

#: Every batch has this invoice, which is its largest.
LARGEST = "4471"
LARGEST_LINES = [Decimal("8000.00"), Decimal("3150.00"), Decimal("1250.00")]
SMALL_BATCH = 12
VENDORS = 6
ACCOUNTS = {"6200": "Freight", "6210": "Packaging", "6220": "Repairs", "6230": "Contract Services"}
LONG_AGO = date(1999, 12, 1)


@dataclass(frozen=True)
class Batch:
    id: int
    #: Its own, so that an invoice number can come again in the next batch. The last is inactive.
    vendors: list[int]


def add_batch(
    random: Random,
    invoices: int = SMALL_BATCH,
    inactive: int = 1,
    closed: int = 1,
    *,
    late: bool = False,
    watch: Callable[[Sequence[Row]], Iterable[Row]] = iter,
) -> Batch:
    """Stage a batch. If it is `late`, each invoice has its first line, and the staging job has the rest."""
    with revision.pinned():
        store.ensure(
            "employee", owner.EMPLOYEE, {"entityid": "Billing Owner", "email": "billing@example.com"}
        )
        batch = _empty_batch()
        rows = _rows(batch, _causes(invoices, inactive, closed, random), random)
        for row in watch([row for row in rows if row.line == 1] if late else rows):
            store.create(common.LINE, staging.line_values(batch.id, row))
        _edit("vendor", batch.vendors[-1], {"isinactive": True})
        _edit(common.BATCH, batch.id, {"name": f"Batch {batch.id}", common.BATCH_ROWS: len(rows)})
        if late:
            _hand_to_staging(batch, sorted((row for row in rows if row.line > 1), key=lambda row: row.line))
    return batch


def demo(random: Random) -> None:
    add_batch(random)


def _empty_batch() -> Batch:
    batch = store.create(common.BATCH, {"name": "New batch", common.BATCH_ROWS: 0})
    names = [f"Supplier {batch}-{number}" for number in range(1, VENDORS + 1)]
    return Batch(batch, [store.create("vendor", {"companyname": name}) for name in names])


def _causes(invoices: int, inactive: int, closed: int, random: Random) -> dict[str, str]:
    """By invoice number, why it cannot post. Half of even the smallest batch can."""
    first = max(int(LARGEST) - invoices // 2, 1)
    causes = {str(number): "" for number in range(first, first + invoices)}
    doomed = ["inactive"] * min(inactive, invoices // 4) + ["closed"] * min(closed, invoices // 4)
    others = [number for number in causes if number != LARGEST]
    return causes | dict(zip(random.sample(others, len(doomed)), doomed, strict=True))


def _rows(batch: Batch, causes: dict[str, str], random: Random) -> list[Row]:
    accounts = [ledger_account(number, name, "Expense") for number, name in ACCOUNTS.items()]
    today, too_old = world.today(), _closed_day()
    rows = []
    for number, cause in causes.items():
        vendor = batch.vendors[-1] if cause == "inactive" else random.choice(batch.vendors[:-1])
        # No line can be staged late for a vendor that is inactive by then, so those invoices have one.
        count = 1 if cause == "inactive" else random.randint(1, 3)
        amounts = [Decimal(random.randint(2_000, 300_000)) / 100 for _ in range(count)]
        amounts = LARGEST_LINES if number == LARGEST else amounts
        header = (vendor, number, str(too_old if cause == "closed" else today), str(sum(amounts)))
        rows += [
            Row(*header, line, random.choice(accounts), str(each)) for line, each in enumerate(amounts, 1)
        ]
    return rows


def _closed_day() -> date:
    """A day in a closed period, which is made for the purpose: none that exists is ever closed."""
    day = LONG_AGO
    try:
        while not store.load("accountingperiod", periods.period_of(day)).values["closed"]:
            day -= relativedelta(months=1)
    except SuiteScriptError:
        dates = {"startdate": day, "enddate": day + relativedelta(day=31)}
        store.create("accountingperiod", {"periodname": f"{day:%b %Y}", "closed": True, **dates})
    return day


def _hand_to_staging(batch: Batch, rows: Sequence[Row]) -> None:
    _edit(common.BATCH, batch.id, {common.BATCH_FEED: staging.feed(rows)})
    job = task.create(task.TaskType.MAP_REDUCE, staging.SCRIPT, params={staging.BATCH: batch.id})
    _edit(common.BATCH, batch.id, {common.BATCH_TASK: job.submit()})


def _edit(record_type: str, record_id: int, values: dict[str, Any]) -> None:
    draft = store.load(record_type, record_id)
    draft.update(values)
    store.save(draft)
