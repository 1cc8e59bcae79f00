"""Expense reports for rehearsals and the demo, and the lists that they refer to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from random import Random

from mocknetsuite import world
from mocknetsuite.account import revision
from mocknetsuite.n import workflow
from mocknetsuite.records import store
from mocknetsuite.records.opening import ledger_account
from mocknetsuite.records.standard.common import ROOT_SUBSIDIARY
from mocknetsuite.scripting import saving
from orchestrator.flows.approval.customization import APPROVE, REPORT_WORKFLOW
from orchestrator.flows.approval.scripts import common
from orchestrator.flows.seeding import active

INTERCOMPANY_SHARE = 0.6
EMPLOYEES = 24
COUNTRIES = {"GB": "United Kingdom", "DE": "Germany", "CA": "Canada"}
CATEGORIES = {"6100": "Airfare", "6110": "Lodging", "6120": "Meals", "6130": "Ground Transport"}
PURPOSES = [
    "Customer visit",
    "Trade show",
    "Site audit",
    "Team workshop",
    "Supplier review",
    "Training course",
]


@dataclass(frozen=True)
class Lists:
    employees: list[int]
    categories: list[int]
    paths: list[int]


def lists() -> Lists:
    employees = [
        store.ensure("employee", f"employee-{number}", {"entityid": f"Employee {number:02}"})
        for number in range(1, EMPLOYEES + 1)
    ]
    categories = [
        store.ensure("expensecategory", f"category-{number}", {"name": name, "expenseacct": account})
        for number, name in CATEGORIES.items()
        for account in [ledger_account(number, name, "Expense")]
    ]
    paths = [_path(_subsidiary(code, name), name) for code, name in COUNTRIES.items()]
    return Lists(
        active("employee", employees), active("expensecategory", categories), active(common.PATH, paths)
    )


def intercompany_or_not(count: int, share: float, random: Random) -> list[bool]:
    """Which of that many reports have intercompany lines. The share is exact."""
    chosen = set(random.sample(range(count), round(count * share)))
    return [index in chosen for index in range(count)]


def add_reports(intercompany: Iterable[bool], random: Random) -> list[int]:
    with revision.pinned():
        known = lists()
        return [_add_report(known, known.paths if each else [], random) for each in intercompany]


def demo(random: Random) -> None:
    """Pending reports, a few approved ones, and one whose journal will fail until someone mends the cause."""
    approved = add_reports([True, False, True, True], random)
    closed = _subsidiary("AU", "Australia")
    approved.append(_add_report(lists(), [_path(closed, "Australia")], random))
    saving.submit_fields("subsidiary", closed, {"isinactive": True})
    for report_id in approved:
        workflow.trigger("expensereport", report_id, REPORT_WORKFLOW, APPROVE)
    add_reports(intercompany_or_not(40, INTERCOMPANY_SHARE, random), random)


def _subsidiary(country: str, name: str) -> int:
    values = {"name": name, "country": country, "parent": ROOT_SUBSIDIARY}
    return store.ensure("subsidiary", f"subsidiary-{country}", values)


def _path(subsidiary: int, name: str) -> int:
    values = {
        "name": f"Charge to {name}",
        common.PATH_SUBSIDIARY: subsidiary,
        common.PATH_RECEIVABLE: ledger_account("1300", "Due From Subsidiaries", "OthCurrAsset"),
        common.PATH_PAYABLE: ledger_account("2300", "Due To Parent", "OthCurrLiab"),
    }
    return store.ensure(common.PATH, f"path-{subsidiary}", values)


def _add_report(known: Lists, paths: list[int], random: Random) -> int:
    lines = [
        {
            "expensedate": world.today() - timedelta(days=random.randint(1, 20)),
            "category": random.choice(known.categories),
            "amount": Decimal(random.randint(500, 90_000)) / 100,
            common.LINE_PATH: random.choice(paths)
            if paths and (line == 0 or random.random() < 0.2)
            else None,
        }
        for line in range(random.randint(1, 4))
    ]
    values = {"entity": random.choice(known.employees), "memo": random.choice(PURPOSES)}
    return saving.save(store.filled("expensereport", values, expense=lines))
