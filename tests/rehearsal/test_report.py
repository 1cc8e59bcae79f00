import json
import re
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
from rich.console import Console

from mocknetsuite.n import task
from orchestrator.engine.models import Fault
from orchestrator.rehearsal import sharing, simulated, terminal
from orchestrator.rehearsal.rehearsal import Plan
from orchestrator.rehearsal.report import judge
from tests.flows.support import begun
from tests.support import user_event


def rehearsed(variant, scenario=None, **options):
    return simulated.rehearse(Plan.of("approval", variant, scenario, options=options))


def first_story(report):
    return next(check for check in report.checks if not check.passed).examples[0].story


def told(story):
    return [(story.lanes[step.lane].name.partition(":")[0], step.call) for step in story.steps]


def test_a_lost_approval_is_told_in_four_steps(scratch):
    story = first_story(rehearsed("naive", records=8, deployments=1, intercompany=1))

    read, submit, note, save = story.steps
    approver, action = (lane.name for lane in story.lanes)
    assert action == f"{approver} (workflow action)"
    assert [step.lane for step in story.steps] == [0, 1, 1, 0]
    assert (read.version, submit.error, note.version) == (1, "NO_DEPLOYMENTS_AVAILABLE", 2)
    assert note.line.startswith("naive.py:")
    assert note.code.startswith("record.submit_fields(")
    assert "setting Journal Error to “No available idle" in note.sentence
    gap = re.search(
        r"expected version 1 and found 2, written (\S+) s earlier by its own workflow action", save.sentence
    )
    assert float(gap[1]) == pytest.approx(save.at - note.at, abs=0.11)


def test_a_duplicate_is_told_through_the_records_that_point_at_it(scratch):
    story = first_story(rehearsed("patched", "restart", records=10))

    calls = [call for lane, call in told(story) if lane.startswith("Task")]
    assert calls == [
        "record.load",
        "Record.save",
        "server restart",
        "record.load",
        "Record.save",
        "record.submitFields",
    ]
    assert "after it had already created one" in story.steps[-2].sentence


def test_a_race_gives_each_task_its_lane(scratch):
    story = first_story(rehearsed("patched", "backlog", records=10))

    savers = [lane for lane, call in told(story) if call == "Record.save"]
    assert len(set(savers)) == 2
    assert ("Schedule", "submit") in told(story)


def test_a_double_pick_shows_the_second_list_being_loaded_before_the_first_order_shipped(scratch):
    story = first_story(simulated.rehearse(Plan.of("picking", "naive", options={"records": 40})))

    steps = told(story)
    shipped = next(index for index, step in enumerate(story.steps) if "Item Fulfillment" in step.sentence)
    assert steps.index(("Picker 1", "Record.save")) < steps.index(("Picker 2", "query.runSuiteQL")) < shipped


def test_a_stall_comes_before_the_error_that_it_caused(scratch):
    story = first_story(
        simulated.rehearse(Plan.of("queue", "patched", "last-wake-up", options={"records": 4}))
    )

    assert [step.error or step.call for step in story.steps if step.trouble][-2:] == [
        "stall",
        "NO_DEPLOYMENTS_AVAILABLE",
    ]


def test_the_timeline_shows_who_held_the_processors_and_what_waited(scratch):
    report = rehearsed("hardened", "backlog", records=30, backlog_minutes=30, processors=3)

    assert [bars[0].kind for bars in report.timeline.processors] == ["other"] * 3
    held = report.timeline.processors[0][0].columns / report.timeline.columns * report.timeline.seconds
    assert held == pytest.approx(30 * 60, rel=0.02)
    assert max(report.timeline.backlog["Unfinished tasks"]) == 11  # ten on demand, and the sweep
    assert 30 * 60 < report.netsuite_seconds < report.simulated_seconds - 3600


def test_limits_give_the_most_that_one_call_used(scratch):
    report = rehearsed("naive", records=8, deployments=1, intercompany=1)

    [action] = [limit for limit in report.limits if limit.entry_point == "onAction"]
    assert (action.units, action.unit_limit) == (20 + 10, 1_000)
    assert sharing.headroom(asdict(action)) == "97% headroom"
    # Either limit can be the nearer one, so both are printed.
    terminal.print_report(console := Console(record=True, width=200), report)
    assert re.search(rf"30 of 1,000 units +{action.seconds} of 300 s +97% headroom", console.export_text())


def test_a_run_that_proves_nothing_does_not_pass(account):
    def use_something_unsimulated(context):
        with pytest.raises(Exception, match="NOT_SIMULATED"):
            task.create("CSV_IMPORT")

    rehearsal = begun("approval", "hardened", records=2)
    user_event("expensereport", before_load=use_something_unsimulated)
    rehearsal.arm(Fault.Kind.KILL, after="email.send")
    account.max_steps = 30

    report = judge(rehearsal, "simulated", 0, settled=simulated.play_out(rehearsal, account))

    failed = {check.name for check in report.checks if not check.passed}
    assert {"all_simulated", "faults_struck", "settled"} <= failed


def test_shared_reports_stand_alone_and_keep_text_as_text(scratch):
    attack = "<script>alert(1)</script>\x1b"
    report = json.loads(json.dumps(asdict(rehearsed("naive", records=8, deployments=1))))
    example = report["checks"][0]["examples"][0]
    example["record"] = example["story"]["lanes"][0]["name"] = example["story"]["steps"][0]["sentence"] = (
        attack
    )
    report["timeline"]["processors"][0][0]["label"] = report["limits"][0]["script"] = attack

    html, suite = sharing.html(report), ElementTree.fromstring(sharing.junit(report))[0]

    assert "<script" not in html
    assert html.count("&lt;script&gt;") >= 5
    assert not re.search(r"(src|href)=\"(?!data:)|url\(|@import", html)
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    assert suite.find("testcase[@name='approvals_kept']/failure").text.startswith("<script>alert(1)</script>")
