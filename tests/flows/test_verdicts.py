import pytest

from benchmarks.verdicts import TABLE, cells, failures
from orchestrator.rehearsal import installing, simulated
from orchestrator.rehearsal.flow import all_flows
from orchestrator.rehearsal.rehearsal import Plan

MOST_RECORDS_FOR_MANY_SEEDS = 20


@pytest.mark.parametrize("flow", all_flows(), ids=lambda flow: flow.id)
def test_a_flow_can_be_installed_over_any_variant_of_itself(account, flow):
    for variant in [*flow.variants, *flow.variants]:
        installing.switch(flow, variant)
        installing.install_exactly(flow, variant, Plan.of(flow.id).options)

    assert installing.installed_variant(flow) == "hardened"


def test_the_table_has_every_scenario():
    assert set(TABLE) == {(flow.id, scenario.id) for flow in all_flows() for scenario in flow.scenarios}


@pytest.mark.parametrize("cell", list(cells()), ids=str)
def test_each_variant_gets_its_verdict(scratch, cell):
    report = simulated.rehearse(Plan.of(cell.flow, cell.variant, cell.scenario, options=cell.small))

    assert cell.agrees_with(report), failures(report)
    if cell.must_fail:
        [check] = [check for check in report.checks if check.name == cell.must_fail]
        assert check.examples[0].story.steps


@pytest.mark.thorough
@pytest.mark.parametrize("cell", [cell for cell in cells() if cell.variant == "hardened"], ids=str)
def test_hardened_holds_on_20_seeds(scratch, cell):
    options = {**cell.small, "records": min(cell.small["records"], MOST_RECORDS_FOR_MANY_SEEDS)}

    reports = [
        simulated.rehearse(Plan.of(cell.flow, "hardened", cell.scenario, seed, options))
        for seed in range(1, 21)
    ]

    assert {report.seed: failures(report) for report in reports if not report.passed} == {}
    assert len({report.digest for report in reports}) == 20
