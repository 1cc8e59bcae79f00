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


def visits(folder, code, rehearsal=TWO_VISITS):
    (folder / "visit.js").write_text(SUITELET % code)
    (folder / "visits.yaml").write_text(rehearsal)
    return Plan.of(folder / "visits.yaml")


def story_of(plan, finding):
    return simulated.rehearse(plan, disturbance=finding.disturbance).checks[0].examples[0].story


@pytest.mark.parametrize("code", [COUNT, CREATE_ONCE], ids=["lost update", "look, then create"])
def test_one_aimed_stall_finds_a_race_and_its_replay_needs_no_project(scratch, tmp_path, code):
    (project := tmp_path / "project").mkdir()
    plan = small(visits(project, code))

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


def test_the_story_of_a_lost_update_names_whose_save_was_missed(scratch, tmp_path):
    plan = visits(tmp_path, COUNT)

    story = story_of(plan, explore(plan, runs=10, mix=["aimed"]).finding)

    assert story.steps[-1].sentence.endswith("Late had saved it since it was read.")


def test_it_aims_at_two_different_scripts_that_look_and_then_create(scratch, tmp_path):
    counting = CREATE_ONCE.replace(".run().getRange(0, 1).length", ".runPaged().count")
    (tmp_path / "other.js").write_text(SUITELET % counting)
    rehearsal = TWO_VISITS.replace("project: visit.js", "project: [visit.js, other.js]")
    plan = visits(tmp_path, CREATE_ONCE, rehearsal.replace("customscript_visit", "customscript_other", 1))

    story = story_of(plan, explore(plan, runs=10, mix=["aimed"]).finding)

    assert [lane.name for lane in story.lanes] == ["Early", "Late"]


@pytest.mark.thorough
def test_it_finds_a_race_in_an_error_handler_that_the_clean_run_never_enters(scratch, tmp_path):
    locked = """
    const vendor = record.load({ type: "vendor", id: 1 });
    vendor.setValue("comments", `${Number(vendor.getValue("comments")) + 1}`);
    try { vendor.save(); } catch (stale) { %s }
    """
    third = "  Last: {after: 200, do: {suitelet: customscript_visit}}\nchecks:"
    plan = visits(tmp_path, locked % COUNT, TWO_VISITS.replace("checks:", third).replace("'2'", "'3'"))

    finding = explore(plan, runs=65, mix=["aimed", "stalls"]).finding

    assert "search.lookupFields" in {step.call for step in story_of(plan, finding).steps}
    assert len(finding.disturbance.injections) == 2


@pytest.mark.thorough
@pytest.mark.parametrize("example", ["approval-hardened", "billing-hardened"])
def test_a_hardened_example_holds(scratch, example):
    exploration = explore(small(Plan.of(EXAMPLES / example / "rehearsal.yaml")), runs=15)

    assert (exploration.finding, exploration.runs) == (None, 15)
