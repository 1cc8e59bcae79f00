import shutil
from pathlib import Path

import pytest

from orchestrator.rehearsal import simulated
from orchestrator.rehearsal.explore import replays
from orchestrator.rehearsal.explore.searching import explore, small
from orchestrator.rehearsal.rehearsal import Plan

EXAMPLES = Path(__file__).parents[2] / "examples"

SUITELET = """
/** @NApiVersion 2.1
 *  @NScriptType Suitelet */
define(["N/record", "N/search"], (record, search) => ({ onRequest() { %s } }));
"""
COUNT = """
const { comments } = search.lookupFields({ type: "vendor", id: 1, columns: ["comments"] });
record.submitFields({ type: "vendor", id: 1, values: { comments: `${Number(comments) + 1}` } });
"""
CREATE_ONCE = """
if (search.create({ type: "vendor", filters: [["comments", "is", "2"]] }).run().getRange(0, 1).length) return;
const vendor = record.create({ type: "vendor" });
vendor.setValue("companyname", `${Math.random()}`).setValue("comments", "2").save();
"""
TWO_VISITS = """
version: 1
start: empty
project: visit.js
records: [{generate: vendor, fields: {comments: "0"}}]
actors:
  Early: {do: {suitelet: customscript_visit}}
  Late: {after: 40, do: {suitelet: customscript_visit}}
checks:
  one_at_two: SELECT MAX(id) AS id FROM vendor WHERE comments = '2' HAVING COUNT(*) <> 1
"""


@pytest.mark.parametrize("code", [COUNT, CREATE_ONCE], ids=["lost update", "look, then create"])
def test_one_aimed_stall_finds_a_race_and_its_replay_needs_no_project(scratch, tmp_path, code):
    (project := tmp_path / "project").mkdir()
    (project / "visit.js").write_text(SUITELET % code)
    (project / "visits.yaml").write_text(TWO_VISITS)
    plan = small(Plan.of(project / "visits.yaml"))

    finding = explore(plan, runs=10, mix=["aimed"]).finding

    [stall] = finding.disturbance.injections
    assert (finding.check, stall.place.who) == ("one_at_two", "Early")
    assert 39 < stall.seconds <= 60
    report = simulated.rehearse(plan, disturbance=finding.disturbance)
    assert [lane.name for lane in report.checks[0].examples[0].story.lanes] == ["Early", "Late"]
    file = replays.save(tmp_path, plan, finding, report.digest)
    shutil.rmtree(project)
    read_plan, replay = replays.read(file)
    assert simulated.rehearse(read_plan, disturbance=replay.disturbance).digest == report.digest


@pytest.mark.thorough
@pytest.mark.parametrize("example", ["approval-hardened", "billing-hardened"])
def test_a_hardened_example_holds(scratch, example):
    exploration = explore(small(Plan.of(EXAMPLES / example / "rehearsal.yaml")), runs=15)

    assert (exploration.finding, exploration.runs) == (None, 15)
