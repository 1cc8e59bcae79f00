from random import Random

import pytest

from mocknetsuite.admin.parts import list_url
from mocknetsuite.n import record
from mocknetsuite.records.models import Vendor
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.engine import quiet
from orchestrator.engine.models import Fault
from orchestrator.flows.cleanup import job
from orchestrator.flows.cleanup.flow import FLOW
from orchestrator.flows.cleanup.scripts import common
from orchestrator.rehearsal import installing, simulated
from orchestrator.rehearsal.rehearsal import Plan
from tests.flows.support import begun, failed_checks, played
from tests.pages.support import visit
from tests.support import vendor


def held(vendor_id):
    return record.load("vendor", vendor_id).get_value(common.REMIT_BY)


@pytest.mark.parametrize("variant", FLOW.variants)
def test_each_variant_sets_the_field_on_active_vendors_alone(account, variant):
    installing.switch(FLOW, variant)
    vendors = [vendor(email="accounts@example.com"), vendor(), vendor(isinactive=True)]
    job.start()
    account.run_until_quiet()

    assert [held(each) for each in vendors] == ["Email", "Post", ""]


@pytest.mark.parametrize("variant", FLOW.variants)
def test_the_job_is_nightly_once_someone_schedules_it(account, variant):
    installing.switch(FLOW, variant)
    assert quiet.wait_for(Deployment.objects.all()) == quiet.SHORTEST_WAIT

    nightly = Deployment.objects.get(scriptid=common.NIGHTLY)
    nightly.status = Deployment.Status.SCHEDULED
    nightly.save()
    account.sleep(48 * 3600)

    assert Task.objects.count() == 2


def test_naive_gets_through_666_vendors(scratch):
    report = simulated.rehearse(Plan.of("cleanup", "naive", options={"records": 667, "stale": 1}))

    assert report.figures["vendors out of date at the end"] == 1
    assert report.errors == {"SSS_USAGE_LIMIT_EXCEEDED": 1}


def test_hardened_saves_nothing_twice_when_a_restart_repeats_its_buffer(account):
    rehearsal = begun("cleanup", "hardened", records=10, stale=1)
    rehearsal.arm(Fault.Kind.RESTART, after="record.submitFields", skip=5)
    simulated.play_out(rehearsal, account)

    assert failed_checks(rehearsal) == set()


@pytest.mark.parametrize(("times", "failing"), [(1, set()), (5, {"all_updated"})])
def test_hardened_makes_one_second_pass_when_its_input_fails(account, times, failing):
    rehearsal = begun("cleanup", "hardened", records=10)
    rehearsal.arm(Fault.Kind.THROW, before="getInputData", times=times)
    simulated.play_out(rehearsal, account)

    assert rehearsal.tasks().count() == 2
    assert failed_checks(rehearsal) == failing


def test_a_second_rehearsal_uses_the_same_vendors_and_judges_no_others(account):
    played(account, "cleanup", "hardened", records=5)
    other = vendor()
    again = played(account, "cleanup", "hardened", records=10)
    record.submit_fields("vendor", other, {common.REMIT_BY: None})

    assert Vendor.objects.count() == 11
    assert failed_checks(again) == set()


@pytest.mark.parametrize(
    ("values", "failing"),
    [({}, {"no_needless_saves"}), ({common.REMIT_BY: None}, {"all_updated", "no_needless_saves"})],
)
def test_the_checks_notice_a_save_after_the_job(account, values, failing):
    rehearsal = played(account, "cleanup", "hardened", records=3)
    record.submit_fields("vendor", Vendor.objects.earliest("pk").pk, values)

    assert failed_checks(rehearsal) == failing


def test_the_vendor_list_sizes_the_job_runs_it_and_shows_what_is_left(pages, account):
    installing.switch(FLOW, "hardened")
    FLOW.demo(Random(1))
    stale = list_url(Vendor, remit_by="stale")
    assert "Out of date: 3 of 30" in visit(pages, stale).text

    page = visit(pages, stale).press("Prepare 400 suppliers")
    assert "Out of date: 40 of 400" in page.text
    page.press("Run the cleanup")
    assert "MAP_REDUCE_ALREADY_RUNNING" in page.press("Run the cleanup").text
    account.run_until_quiet()

    assert "Out of date: 0 of 400" in visit(pages, stale).text
    assert "Supplier 0" not in visit(pages, stale).text
