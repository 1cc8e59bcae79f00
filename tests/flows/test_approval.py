from random import Random

import pytest

from mocknetsuite.n import record, workflow
from mocknetsuite.records import store
from mocknetsuite.records.models import CustomField, IntercompanyJournal
from mocknetsuite.scripting import saving, tasks
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.flows.approval import data
from orchestrator.flows.approval.customization import APPROVE, REPORT_WORKFLOW, RETRY, SWEEP
from orchestrator.flows.approval.flow import FLOW
from orchestrator.flows.approval.scripts import common
from orchestrator.rehearsal import installing, simulated
from orchestrator.rehearsal.rehearsal import Plan
from tests.flows.support import begun, failed_checks, played
from tests.support import EXPENSES, refused, vendor


def journals():
    return list(IntercompanyJournal.objects.order_by("pk"))


def approved_report(variant):
    installing.switch(FLOW, variant)
    [report] = data.add_reports([True], Random(1))
    workflow.trigger("expensereport", report, REPORT_WORKFLOW, APPROVE)
    return report


def test_naive_passes_a_small_test_unless_there_is_one_deployment(scratch):
    assert simulated.rehearse(Plan.of("approval", "naive", options={"records": 10})).passed
    assert not simulated.rehearse(
        Plan.of("approval", "naive", options={"records": 10, "deployments": 1})
    ).passed


@pytest.mark.parametrize("variant", ["patched", "hardened"])
def test_the_journals_that_found_no_deployment_come_from_the_sweep(scratch, variant):
    report = simulated.rehearse(Plan.of("approval", variant, options={"records": 120}))

    assert report.passed
    assert report.figures["journals made by the sweep"] == report.errors["NO_DEPLOYMENTS_AVAILABLE"] > 25


def test_the_patched_sweep_takes_the_oldest_few_once_they_have_waited(account):
    rehearsal = begun(
        "approval", "patched", records=30, intercompany=1, deployments=1, sweep_limit=5, grace_minutes=15
    )
    account.sleep(20 * 60)  # past the sweep at 9:15, for which they were too new
    on_demand = len(journals())
    account.sleep(10 * 60)

    sources = [journal.data[common.JOURNAL_SOURCE] for journal in journals()]
    by_approval = sorted(
        rehearsal.cast.report_ids,
        key=lambda each: store.load("expensereport", each).values[common.APPROVED_DATE],
    )
    assert on_demand == Task.objects.exclude(deployment__scriptid=SWEEP).count()
    assert sorted(sources[on_demand:]) == sorted(
        [each for each in by_approval if each not in sources[:on_demand]][:5]
    )


@pytest.mark.parametrize("variant", FLOW.variants)
def test_a_report_with_an_error_waits_for_retry(account, variant):
    report = approved_report(variant)
    subsidiaries = [store.find("subsidiary", f"subsidiary-{country}") for country in data.COUNTRIES]
    for inactive in (True, False):
        for subsidiary in subsidiaries:
            record.submit_fields("subsidiary", subsidiary, {"isinactive": inactive})
        account.run_until_quiet()
    assert "Invalid" in record.load("expensereport", report).get_value(common.JOURNAL_ERROR)
    assert journals() == []

    workflow.trigger("expensereport", report, REPORT_WORKFLOW, RETRY)
    account.run_until_quiet()

    retried = record.load("expensereport", report)
    assert (retried.get_value(common.JOURNAL_ERROR), retried.get_value(common.JOURNAL_CREATED)) == ("", True)
    assert len(journals()) == 1


def test_hardened_repairs_the_flag_of_a_report_whose_journal_exists(account):
    report = approved_report("hardened")
    account.run_until_quiet()
    record.submit_fields("expensereport", report, {common.JOURNAL_CREATED: False})
    account.run_until_quiet()

    assert record.load("expensereport", report).get_value(common.JOURNAL_CREATED)
    assert len(journals()) == 1


def test_approving_by_editing_the_status_makes_the_journal_too(account):
    installing.switch(FLOW, "hardened")
    [report] = data.add_reports([True], Random(1))
    record.submit_fields("expensereport", report, {"approvalstatus": 2})
    account.run_until_quiet()

    assert [journal.data[common.JOURNAL_SOURCE] for journal in journals()] == [report]


@pytest.mark.parametrize("variant", ["patched", "hardened"])
def test_a_vendor_bill_keeps_the_write_back_until_hardened(account, variant):
    installing.install_exactly(FLOW, variant, Plan.of("approval", options={"deployments": 1}).options)
    line = {"account": EXPENSES, "amount": 5, common.LINE_PATH: data.lists().paths[0]}
    first, second = (
        saving.save(store.filled("vendorbill", {"entity": vendor(), "approvalstatus": 1}, expense=[line]))
        for _ in range(2)
    )
    workflow.trigger("vendorbill", first, "customworkflow_bill_approval", APPROVE)

    if variant == "patched":
        with refused("RCRD_HAS_BEEN_CHANGED"):
            workflow.trigger("vendorbill", second, "customworkflow_bill_approval", APPROVE)
    else:
        workflow.trigger("vendorbill", second, "customworkflow_bill_approval", APPROVE)
    account.run_until_quiet()

    assert len(journals()) == {"patched": 1, "hardened": 2}[variant]


def test_switching_variants_keeps_what_a_person_changed(account):
    installing.switch(FLOW, "hardened")
    sweep = Deployment.objects.get(scriptid=SWEEP)
    sweep.repeat_minutes = 60
    sweep.save()
    Deployment.objects.get(scriptid="customdeploy_ic_journal_10").delete()
    CustomField.objects.filter(scriptid=common.JOURNAL_ERROR).update(label="Mine")

    seen = []
    for variant in ("naive", "patched"):
        installing.switch(FLOW, variant)
        sweep.refresh_from_db()
        seen.append((sweep.is_deployed, sweep.next_due is not None, sweep.repeat_minutes))

    assert seen == [(False, False, 60), (True, True, 60)]
    assert CustomField.objects.get(scriptid=common.JOURNAL_ERROR).label == "Mine"
    assert not Deployment.objects.filter(scriptid="customdeploy_ic_journal_10").exists()


def test_a_queued_task_keeps_its_code_and_parameters_when_the_variant_changes(account):
    installing.switch(FLOW, "patched")
    sweep = tasks.queue(Deployment.objects.get(scriptid=SWEEP), Task.Invocation.SCHEDULED)
    account.sleep(1)
    installing.switch(FLOW, "naive")
    account.run_until_quiet()

    assert (sweep.jobs.filter(stage="MAP").exists(), sweep.failures.count()) == (True, 0)


def test_new_reports_leave_out_inactive_employees(account):
    installing.switch(FLOW, "hardened")
    active, *others = data.lists().employees
    for employee in others:
        record.submit_fields("employee", employee, {"isinactive": True})

    reports = data.add_reports([True] * 5, Random(1))

    assert {store.load("expensereport", report).values["entity"] for report in reports} == {active}


def unapprove(journal):
    record.submit_fields("expensereport", journal.data[common.JOURNAL_SOURCE], {"approvalstatus": 3})


def delete(journal):
    record.delete(journal.type, journal.pk)


def post_again(journal):
    common.build_journal(record.load("expensereport", journal.data[common.JOURNAL_SOURCE])).save()


def add_a_cent(journal):
    report = record.load("expensereport", journal.data[common.JOURNAL_SOURCE])
    report.set_sublist_value(
        "expense", "amount", 0, float(report.get_sublist_value("expense", "amount", 0)) + 0.01
    )
    report.save()


@pytest.mark.parametrize(
    ("damage", "failing"),
    [
        (unapprove, {"approvals_kept", "journals_match"}),
        (delete, {"no_missing_journal"}),
        (post_again, {"no_duplicate_journal"}),
        (add_a_cent, {"journals_match"}),
    ],
)
def test_each_check_notices_its_own_damage(account, damage, failing):
    rehearsal = played(account, "approval", "hardened", records=5)
    damage(journals()[0])

    assert failed_checks(rehearsal) == failing
