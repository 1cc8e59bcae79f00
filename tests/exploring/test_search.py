from dataclasses import asdict

import pytest
from rich.console import Console

from orchestrator.rehearsal import sharing, simulated
from orchestrator.rehearsal.explore import replays, terminal
from orchestrator.rehearsal.explore.searching import explore, small
from orchestrator.rehearsal.injections import Disturbance
from orchestrator.rehearsal.rehearsal import Plan


def failing(plan, *injections):
    report = simulated.rehearse(plan, disturbance=Disturbance(injections=injections))
    return [check.name for check in report.checks if not check.passed]


@pytest.mark.parametrize("flow", ["approval", "picking", "queue"])
def test_a_hole_in_a_patched_flow_is_found_told_and_replayed(scratch, tmp_path, flow):
    plan = small(Plan.of(flow, "patched"))

    finding = explore(plan).finding

    report = simulated.rehearse(plan, disturbance=finding.disturbance)
    [injected] = report.injected
    [check] = [check for check in report.checks if check.name == finding.check]
    call = {"stall": "stall", "restart": "server restart"}[injected.kind]
    assert (injected.at, call) in [(step.at, step.call) for step in check.examples[0].story.steps]
    assert injected.sentence in sharing.html(asdict(report))
    read_plan, replay = replays.read(replays.save(tmp_path, plan, finding, report.digest))
    assert simulated.rehearse(read_plan, disturbance=replay.disturbance).digest == report.digest


@pytest.mark.parametrize("strategy", ["aimed", pytest.param("stalls", marks=pytest.mark.thorough)])
def test_stalls_alone_find_the_lost_wake_up_and_shrink_it_to_one_short_stall(scratch, strategy):
    plan = Plan.of("queue", "patched", options={"records": 3})

    finding = explore(plan, mix=[strategy]).finding

    [stall] = finding.disturbance.injections
    assert stall.seconds <= 30
    assert finding.check == "none_dropped"
    assert finding.check in failing(plan, stall)


def test_a_run_that_fails_with_nothing_injected_is_the_finding(scratch):
    exploration = explore(Plan.of("picking", "naive", options={"records": 2}))

    assert (exploration.runs, exploration.finding.check) == (1, "one_ticket_each")
    assert exploration.finding.disturbance == Disturbance()


def test_with_no_finding_it_says_what_it_tried_and_claims_no_proof(scratch):
    plan, console = Plan.of("picking", options={"records": 1}), Console(width=200, record=True)

    exploration = explore(plan, runs=11)

    assert exploration.finding is None
    assert exploration.tried == {"clean": 1, "restarts": 3, "aimed": 3, "stalls": 3, "jitter": 1}
    assert set() < exploration.covered < exploration.kinds
    terminal.print_exploration(console, exploration, simulated.rehearse(plan))
    told = console.export_text()
    assert "It tried 11 runs" in told
    assert "This is no proof" in told


def test_it_ends_early_when_a_strategy_has_nothing_to_aim_at(scratch):
    assert explore(Plan.of("cleanup", options={"records": 2}), mix=["aimed"]).tried == {"clean": 1}


def test_an_injection_that_makes_the_scenarios_own_fault_miss_is_no_finding(scratch):
    # After a restart the patched job finds no pending batch, and so never reaches the call that is killed.
    plan = Plan.of("picking", "patched", "killed-batch", options={"records": 1})

    exploration = explore(plan, runs=2, mix=["restarts"])

    assert (exploration.finding, exploration.set_aside) == (None, {"faults_struck": 1})


def test_the_small_instance_grows_until_the_scenarios_faults_strike(scratch):
    def records(**options):
        return small(Plan.of("approval", None, "restart", options={"intercompany": 1, **options})).options[
            "records"
        ]

    assert (records(), records(journals_before=6)) == (6, 12)


@pytest.mark.thorough
def test_the_result_does_not_depend_on_the_number_of_processes(scratch):
    plan = Plan.of("queue", "patched", options={"records": 3})

    alone = explore(plan)

    assert alone.finding.run > 2
    assert explore(plan, processes=2) == alone


@pytest.mark.thorough
@pytest.mark.parametrize("flow", ["approval", "picking", "queue", "billing", "cleanup"])
def test_a_hardened_flow_holds(scratch, flow):
    exploration = explore(small(Plan.of(flow)), runs=20)

    assert (exploration.finding, exploration.runs) == (None, 20)
