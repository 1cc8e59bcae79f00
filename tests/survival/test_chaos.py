import pytest

from benchmarks.chaos import faults, playing, server


@pytest.mark.services
@pytest.mark.thorough
@pytest.mark.skipif(bool(server.missing()), reason=f"needs {server.missing()}")
def test_hardened_flows_hold_through_every_kind_of_fault():
    result = playing.play(faults=len(faults.KINDS), seed=1)

    assert {check: found for check, found in result.violations.items() if found} == {}
    assert len(result.faults) == len(faults.KINDS)
    assert result.faults_by_flow.keys() == playing.FLOWS.keys()
    assert result.figures["jobs restarted"] + result.figures["actors restarted"] > 0
    assert result.figures["sweeps fired"] > 0
