"""A rehearsal in virtual time, on a scratch account."""

import time
from pathlib import Path

from orchestrator.drivers.simulated import NeverSettled, Simulation
from orchestrator.rehearsal import scratch
from orchestrator.rehearsal.rehearsal import Plan, Rehearsal, Watcher
from orchestrator.rehearsal.report import Report, judge


def rehearse(plan: Plan, watcher: Watcher | None = None, keep: Path | None = None) -> Report:
    started = time.monotonic()
    if keep:
        scratch.reserve(keep)
    with plan.account() as simulation:
        rehearsal = Rehearsal(plan, watcher or Watcher())
        rehearsal.begin()
        settled = play_out(rehearsal, simulation)
        report = judge(rehearsal, "simulated", time.monotonic() - started, settled=settled)
        if keep:
            scratch.keep(keep)
        return report


def play_out(rehearsal: Rehearsal, simulation: Simulation) -> bool:
    try:
        if rehearsal.judge_after:
            simulation.run_until(rehearsal.started_at + rehearsal.judge_after, rehearsal.show_progress)
        else:
            simulation.run_until_quiet(rehearsal.quiet_wait, rehearsal.show_progress)
    except NeverSettled:
        return False
    return True
