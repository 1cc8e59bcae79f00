"""Rehearsals on the test's own account, so that it can read or damage the books before the verdict."""

from orchestrator.rehearsal import simulated
from orchestrator.rehearsal.rehearsal import Plan, Rehearsal, Watcher
from orchestrator.rehearsal.report import judge


def begun(flow, variant, scenario=None, **options):
    rehearsal = Rehearsal(Plan.of(flow, variant, scenario, options=options), Watcher())
    rehearsal.begin()
    return rehearsal


def played(account, flow, variant, scenario=None, **options):
    rehearsal = begun(flow, variant, scenario, **options)
    assert simulated.play_out(rehearsal, account)
    return rehearsal


def failed_checks(rehearsal):
    return {check.name for check in judge(rehearsal, "simulated", 0).checks if not check.passed}
