from random import Random

import pytest

from mocknetsuite import world
from mocknetsuite.account.models import Email, Role
from mocknetsuite.admin.parts import list_url, page_url
from mocknetsuite.n import record
from mocknetsuite.records import store
from mocknetsuite.records.models import AccountingPeriod, SystemNote, VendorBill, VendorCredit
from mocknetsuite.records.standard import periods
from mocknetsuite.scripting import reversal, tasks
from mocknetsuite.scripting.models import Deployment, LogEntry, Task
from orchestrator.engine import faults
from orchestrator.engine.models import Fault
from orchestrator.flows.billing import data
from orchestrator.flows.billing.customization import ROLE
from orchestrator.flows.billing.flow import FLOW
from orchestrator.flows.billing.models import StagedLine
from orchestrator.flows.billing.scripts import common, staging, starter
from orchestrator.rehearsal import installing, simulated
from orchestrator.rehearsal.rehearsal import Plan
from tests.flows.support import begun, failed_checks, played
from tests.pages.support import visit
from tests.support import bill


def largest():
    return VendorBill.objects.get(tranid=data.LARGEST)


def subjects():
    return list(Email.objects.order_by("pk").values_list("subject", flat=True))


def test_the_verdict_tells_the_incident(scratch):
    report = simulated.rehearse(Plan.of("billing", "naive", options={"records": 6}))

    problem = report.checks[0].examples[0].problem
    assert problem.startswith("two bills of 12,400.00 for invoice 4471")
    assert problem.endswith("from Task 1, which reads Complete.")


def test_the_owner_hears_of_failed_keys_and_not_of_attempts(account):
    rehearsal = played(account, "billing", "patched", records=8, inactive=2, closed=1)

    [email] = Email.objects.all()
    assert email.recipients == ["billing@example.com"]
    assert email.body.startswith("Found: 8\nProcessed: 8\nWritten: 5\nErrors: 3\n")
    codes = ["INVALID_KEY_OR_REF", "CLOSED_TRAN_PRD", "SSS_APP_SERVER_RESTART"]
    assert [email.body.count(code) for code in codes] == [2, 1, 0]
    assert "5 + 3 = 8" in rehearsal.plan.scenario.figures(rehearsal.cast).values()


def test_failed_keys_are_handed_on_once(account):
    played(account, "billing", "hardened", "nightly", records=4)

    assert subjects() == ["Billing run: 2 written, 2 failed", "Billing retry: 0 written, 2 failed"]


def test_an_invoice_that_loses_a_line_in_map_is_billed_whole_by_the_retry(account):
    rehearsal = begun("billing", "hardened", "nightly", records=1)
    faults.arm(Fault.Kind.RESTART, before="map", detail="2", times=3)
    account.run_until_quiet()

    assert "INVOICE_INCOMPLETE" in Email.objects.earliest("pk").body
    assert largest().total == 12_400
    assert failed_checks(rehearsal) == set()


@pytest.mark.parametrize("stage", ["map", "reduce"])
def test_an_invoice_is_billed_however_many_runs_lose_it_to_restarts(account, stage):
    rehearsal = begun("billing", "hardened", "nightly", records=1)
    faults.arm(
        Fault.Kind.RESTART, before=stage, times=6 * (StagedLine.objects.count() if stage == "map" else 1)
    )
    account.run_until_quiet()

    assert [subject.partition(",")[0][-9:] for subject in subjects()] == ["0 written"] * 2 + ["1 written"]
    assert largest().total == 12_400
    assert failed_checks(rehearsal) == set()


@pytest.mark.parametrize(("variant", "posted"), [("patched", 2), ("hardened", 0)])
def test_only_the_dedicated_role_is_kept_out_of_a_locked_period(account, variant, posted):
    record.submit_fields("accountingperiod", periods.period_of(world.today()), {"aplocked": True})
    played(account, "billing", variant, "nightly", records=2)

    assert VendorBill.objects.count() == posted
    assert ("INSUFFICIENT_PERMISSION" in Email.objects.latest("pk").body) == (not posted)


def test_the_role_leaves_alone_one_that_the_account_has(account):
    other = Role.objects.create(scriptid="customrole_other", name="Other")
    for _ in range(2):
        installing.switch(FLOW, "hardened")

    assert list(Role.objects.filter(pk__gte=other.pk).order_by("pk").values_list("pk", "scriptid")) == [
        (1001, "customrole_other"),
        (1002, ROLE),
    ]


def test_the_starter_gives_up_on_a_complete_staging_task_that_lost_a_row(account):
    rehearsal = begun("billing", "hardened", "late-staging", records=1, rounds=5)
    faults.arm(Fault.Kind.THROW, before="Record.save", script=staging.SCRIPT)
    account.run_until_quiet()

    rounds = Task.objects.filter(deployment__scriptid=starter.DEPLOYMENT).order_by("pk")
    assert [each.status for each in rounds] == ["COMPLETE"] * 4 + ["FAILED"]
    assert "3 rows were sent, and 2 are staged" in Email.objects.get(unhandled_error=True).body
    assert not VendorBill.objects.exists()
    assert failed_checks(rehearsal) == set()


def test_a_runaway_is_reversed_and_other_bills_are_not(account):
    rehearsal = begun("billing", "patched", "runaway", records=6)
    account.sleep(6)
    bystander = bill()
    account.run_until_quiet()

    written = VendorBill.objects.exclude(pk=bystander)
    assert sorted(VendorCredit.objects.values_list("createdfrom", "total")) == sorted(
        written.values_list("pk", "total")
    )
    assert reversal.reverse(reversal.postings_of(rehearsal.tasks().get().pk)).already_reversed == 3


def test_a_second_rehearsal_keeps_to_its_own_batch_and_closes_no_period(account):
    played(account, "billing", "naive", records=4)
    record.submit_fields("accountingperiod", periods.period_of(data.LONG_AGO), {"closed": False})
    rehearsal = played(account, "billing", "hardened", records=4)

    assert failed_checks(rehearsal) == set()
    assert rehearsal.cast.all_bills.count() == 2
    assert [each.title for each in AccountingPeriod.objects.filter(data__closed=True)] == ["Nov 1999"]


def post_again():
    first = store.load("vendorbill", largest().pk)
    bill(first.values["total"], entity=first.values["entity"], tranid=data.LARGEST)


def drop_a_line(record_type="vendorbill", record_id=None):
    found = record.load(record_type, record_id or largest().pk)
    found.remove_line("expense", 0)
    found.save()


def delete_the_bill():
    record.delete("vendorbill", largest().pk)


def lose_the_email():
    Email.objects.all().delete()


def misreport():
    Email.objects.update(body="Found: 1\nWritten: 0\nErrors: 1")


def stage_an_invoice_unseen():
    line = StagedLine.objects.earliest("pk").data
    row = staging.Row(line[common.VENDOR], "9", line[common.DATE], "5", 1, line[common.ACCOUNT], "5")
    store.create(common.LINE, staging.line_values(line[common.LINE_BATCH], row))


def credit_too_little():
    drop_a_line("vendorcredit", VendorCredit.objects.get().pk)


def delete_both():
    record.delete("vendorcredit", VendorCredit.objects.get().pk)
    delete_the_bill()


@pytest.mark.parametrize(
    ("scenario", "damage", "failing"),
    [
        ("nightly", post_again, "no_duplicate_bill"),
        ("nightly", drop_a_line, "bills_complete"),
        ("nightly", delete_the_bill, "numbers_tie"),
        ("nightly", misreport, "numbers_tie"),
        ("nightly", stage_an_invoice_unseen, "numbers_tie"),
        ("input-failure", lose_the_email, "failure_reported"),
        ("runaway", credit_too_little, "fully_reversed"),
        ("runaway", delete_both, "fully_reversed"),
    ],
)
def test_each_check_notices_its_own_damage(account, scenario, damage, failing):
    rehearsal = played(account, "billing", "hardened", scenario, records=1)
    damage()

    assert failed_checks(rehearsal) == {failing}


@pytest.mark.parametrize("door", [starter.DEPLOYMENT, common.FIRST])
def test_a_person_previews_and_then_commits(account, pages, door):
    installing.switch(FLOW, "hardened")
    data.add_batch(Random(1), invoices=2)
    url = page_url(Deployment, Deployment.objects.get(scriptid=door).pk)
    execute = {"scripting_deployment_execute": ""}

    visit(pages, url).save("deployment_form", **execute)
    account.run_until_quiet()
    first_line = LogEntry.objects.earliest("pk")
    assert (first_line.title, first_line.details) == ("Commit", "off: this run is a preview")
    assert not SystemNote.objects.exclude(task=None).exists()

    visit(pages, url).save("deployment_form", **execute, **{starter.COMMIT: "on", common.COMMIT: "on"})
    account.run_until_quiet()
    assert subjects() == ["Billing preview: would try to bill 2 invoices", "Billing run: 2 written, 0 failed"]


def test_a_person_stages_invoices_and_sees_the_duplicate(account, pages):
    assert "Stage 12 more invoices" not in visit(pages, list_url(StagedLine)).buttons
    installing.switch(FLOW, "naive")
    assert "Invoice 4471, line 3" in visit(pages, list_url(StagedLine)).press("Stage 12 more invoices").text

    faults.arm(Fault.Kind.RESTART, after="Record.save", detail="Bill #4471")
    tasks.execute_now(Deployment.objects.get(scriptid=common.FIRST))
    account.run_until_quiet()

    assert visit(pages, list_url(StagedLine, q="4471", processed="yes")).text.count(">Duplicate<") == 3
    assert "Invoice 4471" not in visit(pages, list_url(StagedLine, processed="no")).text
