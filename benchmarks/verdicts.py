"""What each variant must do in each scenario. Run as `python -m benchmarks.verdicts [FLOW]`, at full size.

The tests hold the same table at the small sizes given here.
"""

import os
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import django

HOLDS = ""

#: By flow and scenario: the options for a small run, and for each variant the check that must fail.
#: A variant that is left out may do anything; `hardened` holds everywhere.
TABLE: dict[tuple[str, str], tuple[dict[str, float], dict[str, str]]] = {
    ("approval", "bulk"): (
        {"records": 6, "deployments": 1, "sweep_minutes": 60},
        {"naive": "approvals_kept", "patched": HOLDS},
    ),
    ("approval", "restart"): (
        {"records": 5, "sweep_minutes": 60},
        {"patched": "no_duplicate_journal"},
    ),
    ("approval", "backlog"): ({"records": 5}, {"patched": "no_duplicate_journal"}),
    ("approval", "quarter-end"): (
        {"records": 12, "deployments": 1, "look_back_days": 1, "sweep_limit": 1, "sweep_minutes": 480},
        {"patched": "no_missing_journal"},
    ),
    ("picking", "two-sessions"): (
        {"records": 4, "batch": 2},
        {"naive": "one_ticket_each", "scan": HOLDS, "patched": HOLDS},
    ),
    ("picking", "killed-batch"): ({"records": 2}, {"scan": "nothing_stranded", "patched": HOLDS}),
    ("picking", "rush"): (
        {"records": 4, "batch": 2, "pickers": 3},
        dict.fromkeys(["naive", "scan", "patched"], "one_ticket_each"),
    ),
    ("picking", "slow-batch"): ({"records": 2}, {"patched": "one_ticket_each"}),
    ("picking", "busy-orders"): ({"records": 2}, {"patched": "nothing_stranded"}),
    ("queue", "steady"): ({"records": 4}, {"naive": "none_dropped", "patched": HOLDS}),
    ("queue", "last-wake-up"): ({"records": 2}, {"patched": "none_dropped"}),
    ("queue", "failed-run"): ({"records": 2}, {"patched": "none_dropped"}),
    ("billing", "restart"): ({"records": 4}, {"naive": "no_duplicate_bill", "patched": HOLDS}),
    ("billing", "nightly"): ({"records": 4}, {"naive": "numbers_tie", "patched": HOLDS}),
    ("billing", "overlap"): ({"records": 4}, dict.fromkeys(["naive", "patched"], "no_duplicate_bill")),
    ("billing", "input-failure"): ({"records": 4}, {"naive": "failure_reported", "patched": HOLDS}),
    ("billing", "late-staging"): ({"records": 4}, {"patched": "bills_complete"}),
    ("billing", "dry-run"): ({"records": 4}, {"naive": "dry_run_writes_nothing"}),
    ("billing", "runaway"): ({"records": 4}, {}),
    # NetSuite's unit limits set these two sizes.
    ("cleanup", "doubled"): (
        {"records": 667, "stale": 0.9},
        {"naive": "all_updated", "patched": "no_needless_saves"},
    ),
    ("cleanup", "production"): ({"records": 1_999}, {"naive": "all_updated", "patched": "all_updated"}),
}


class Cell(NamedTuple):
    flow: str
    scenario: str
    variant: str
    must_fail: str
    small: dict[str, float]

    def __str__(self) -> str:
        return f"{self.flow}-{self.scenario}-{self.variant}"

    def agrees_with(self, report: Any) -> bool:
        return self.must_fail in failures(report) if self.must_fail else bool(report.passed)


def cells() -> Iterator[Cell]:
    for (flow, scenario), (small, verdicts) in TABLE.items():
        for variant, must_fail in {**verdicts, "hardened": HOLDS}.items():
            yield Cell(flow, scenario, variant, must_fail, small)


def failures(report: Any) -> dict[str, int]:
    return {check.name: check.violations for check in report.checks if not check.passed}


def main(only: list[str]) -> int:
    from orchestrator.rehearsal import simulated
    from orchestrator.rehearsal.rehearsal import Plan

    wrong = 0
    for cell in (cell for cell in cells() if not only or cell.flow in only):
        report = simulated.rehearse(Plan.of(cell.flow, cell.variant, cell.scenario))
        wrong += not cell.agrees_with(report)
        mark = "as expected" if cell.agrees_with(report) else "WRONG"
        took = f"{report.wall_seconds:6.1f} s, {report.netsuite_seconds / report.wall_seconds:5.0f}× NetSuite"
        print(f"{cell!s:34}{report.records:7,} records {took}  {mark}  {failures(report) or ''}", flush=True)
    return int(wrong > 0)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "orchestrator.settings"
    django.setup()
    sys.exit(main(sys.argv[1:]))
