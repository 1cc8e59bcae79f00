"""The examples, judged by the checks of the Python flows that they are twins of."""

from pathlib import Path
from random import Random

import pytest

from mocknetsuite.account.models import Email, Event
from mocknetsuite.account.roles import SYSTEM
from mocknetsuite.records import store
from mocknetsuite.records.models import VendorBill
from mocknetsuite.scripting.models import Deployment
from mocknetsuite.suitescript import loading
from orchestrator.engine import faults
from orchestrator.engine.models import Fault
from orchestrator.flows.approval import checks, tool
from orchestrator.flows.approval import data as approvals
from orchestrator.flows.billing import data as invoices
from orchestrator.flows.billing.scripts import owner
from tests.support import run

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(example):
    report = loading.install(loading.read(EXAMPLES / example))
    assert (report.passed, report.skipped, report.notes, report.inferred) == (True, [], [], [])
    assert [script.unsupported for script in report.scripts] == [[]] * len(report.scripts)


def approve_in_bulk(account, count):
    reports = approvals.add_reports([True] * count, Random(1))
    books = checks.Books(tool.start(reports, SYSTEM), reports)
    account.run_until_quiet()
    return {check.name: len(list(check.find(books))) for check in checks.CHECKS}


def test_the_naive_approval_is_undone_by_its_own_javascript(account):
    load("approval-naive")
    violations = approve_in_bulk(account, 30)

    refused = Event.objects.filter(error="NO_DEPLOYMENTS_AVAILABLE")
    stale = Event.objects.filter(error="RCRD_HAS_BEEN_CHANGED")
    assert violations["approvals_kept"] == refused.count() == stale.count() > 0
    culprit = Event.objects.get(record_id=stale[0].record_id, call="record.submitFields")
    assert (culprit.entry_point, culprit.location.partition(":")[0]) == (
        "onAction",
        "/SuiteScripts/approval/journals.js",
    )


def test_the_hardened_approval_holds_under_the_same_load_and_a_restart(account):
    load("approval-hardened")
    fault = faults.arm(Fault.Kind.RESTART, after="Record.save", record_type="advintercompanyjournalentry")

    assert set(approve_in_bulk(account, 30).values()) == {0}
    assert Event.objects.filter(error="NO_DEPLOYMENTS_AVAILABLE").exists()
    assert Fault.objects.get(pk=fault.pk).strikes == 1


@pytest.mark.parametrize(("variant", "bills"), [("naive", 2), ("hardened", 1)])
def test_a_restart_after_a_bill_posts_it_twice_unless_it_has_an_external_id(account, variant, bills):
    load(f"billing-{variant}")
    invoices.add_batch(Random(1))
    faults.arm(Fault.Kind.RESTART, after="Record.save", detail=f"Bill #{invoices.LARGEST}")
    deployment = Deployment.objects.get(scriptid="customdeploy_bills_1")
    task = run(
        account,
        deployment,
        custscript_bills_commit=True,
        custscript_bills_owner=store.find("employee", owner.EMPLOYEE),
    )

    assert task.status == "COMPLETE"
    totals = VendorBill.objects.filter(tranid=invoices.LARGEST).values_list("total", flat=True)
    assert list(totals) == [12_400] * bills
    told = list(Email.objects.values_list("subject", flat=True))
    assert told == (["Billing run: 12 found, 10 written, 2 failed"] if variant == "hardened" else [])
