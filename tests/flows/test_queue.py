from datetime import date
from random import Random

import pytest

from mocknetsuite.admin.parts import list_url, page_url, record_url
from mocknetsuite.n import record, task
from mocknetsuite.records import store
from mocknetsuite.records.models import InventoryItem, PurchaseOrder
from mocknetsuite.scripting.models import Task
from orchestrator.engine import actors, faults
from orchestrator.engine.models import Actor, Fault
from orchestrator.flows.queue import data, requests
from orchestrator.flows.queue.flow import FLOW
from orchestrator.flows.queue.models import ParkedRequest, QueueRecord
from orchestrator.flows.queue.scripts import common
from orchestrator.rehearsal import installing, simulated
from tests.flows.support import begun, failed_checks, played
from tests.pages.support import visit
from tests.support import refused

MARCH, APRIL = date(2027, 3, 1), date(2027, 4, 1)


def orders_of_one_part(variant, count):
    installing.switch(FLOW, variant)
    [part] = data.add_parts(1, Random(1))
    return part, *data.add_orders(range(count), [part], Random(1))


def confirm(order, due):
    record.submit_fields("purchaseorder", order, {"duedate": due})


def eta(part):
    return record.load("inventoryitem", part).get_value(common.ITEM_ETA)


def runs():
    return Task.objects.filter(deployment__script__scriptid=common.UPDATE).order_by("pk")


@pytest.mark.parametrize("variant", FLOW.variants)
def test_an_inline_edit_of_the_due_date_becomes_the_eta(account, variant):
    part, order = orders_of_one_part(variant, 1)
    confirm(order, MARCH)
    account.sleep(60)

    assert eta(part) == MARCH
    assert not QueueRecord.objects.exists()


def test_an_order_with_no_due_date_and_a_deleted_one_ask_for_nothing(account):
    _, undated, dated = orders_of_one_part("naive", 2)
    confirm(dated, MARCH)

    record.load("purchaseorder", undated).save()
    record.delete("purchaseorder", dated)

    assert runs().count() == 1


def test_patched_shows_the_person_saving_that_the_helper_is_queued(account):
    _, first, second = orders_of_one_part("patched", 2)
    confirm(first, MARCH)

    with refused("FAILED_TO_SUBMIT_JOB_REQUEST_1", "INQUEUE"):
        confirm(second, APRIL)
    assert QueueRecord.objects.count() == 2


def test_a_failed_request_is_tried_again_before_the_next_and_then_parked(account):
    part, first, second = orders_of_one_part("hardened", 2)
    faults.arm(Fault.Kind.THROW, before="map", times=data.TRIES)
    confirm(first, MARCH)
    confirm(second, APRIL)
    account.sleep(120)

    [parked] = QueueRecord.objects.all()
    assert [run.params[common.QUEUE_PARAMETER] for run in runs()] == [1, 1, 1, 2]
    assert (parked.purchase_order, parked.parked, parked.failures) == (first, True, data.TRIES)
    assert parked.error.startswith("UNEXPECTED_ERROR: ")
    assert eta(part) == APRIL


def test_a_request_put_back_leaves_a_newer_eta_alone(account):
    part, first, second = orders_of_one_part("hardened", 2)
    confirm(first, MARCH)
    record.submit_fields(common.QUEUE, 1, {common.PARKED: True})
    confirm(second, APRIL)
    account.sleep(60)

    record.submit_fields(common.QUEUE, 1, {common.PARKED: False})
    account.sleep(15 * 60)

    assert eta(part) == APRIL
    assert not QueueRecord.objects.exists()
    assert requests.outcomes(requests.made_by(PurchaseOrder.objects.all())) == {
        first: "Superseded",
        second: "Applied",
    }


def test_a_request_that_cannot_be_read_is_parked(account):
    _, order = orders_of_one_part("hardened", 1)
    confirm(order, MARCH)
    record.submit_fields(common.QUEUE, 1, {common.ITEMS: "all of them"})
    account.sleep(120)

    assert QueueRecord.objects.get(parked=True).error.startswith("JSONDecodeError")


@pytest.mark.parametrize(("variant", "status"), [("patched", "FAILED"), ("hardened", "COMPLETE")])
def test_a_request_that_is_gone_counts_as_done_once_hardened(account, variant, status):
    installing.switch(FLOW, variant)
    task.create("MAP_REDUCE", common.UPDATE, params={common.QUEUE_PARAMETER: 7}).submit()
    account.sleep(60)

    assert runs().get().status == status


def test_a_parked_request_is_not_dropped(account):
    rehearsal = played(account, "queue", "hardened", "failed-run", records=3, items=1, failures=data.TRIES)

    assert QueueRecord.objects.get().parked
    assert failed_checks(rehearsal) == set()


def test_a_buyer_whose_save_timed_out_saves_again(account):
    rehearsal = begun("queue", "hardened", records=2)
    rehearsal.arm(Fault.Kind.STALL, before="afterSubmit", seconds=300)
    simulated.play_out(rehearsal, account)

    assert failed_checks(rehearsal) == set()


def test_a_buyer_whose_worker_died_loses_no_request(account):
    rehearsal = begun("queue", "hardened", records=3, buyers=1)
    rehearsal.arm(Fault.Kind.STALL, before="afterSubmit", skip=1, seconds=100)
    account.sleep(60)
    actors.restart(Actor.objects.all())
    simulated.play_out(rehearsal, account)

    assert [order.version for order in PurchaseOrder.objects.order_by("pk")] == [2, 3, 2]
    assert failed_checks(rehearsal) == set()


def ask_without_the_scripts(part):
    order = store.load("purchaseorder", PurchaseOrder.objects.earliest("pk").pk)
    order.set("duedate", date(2030, 1, 1))
    store.save(order)


def mark_with_the_first_request(part):
    first = PurchaseOrder.objects.earliest("pk")
    mark = common.request_id(first.tranid, first.data["duedate"])
    record.submit_fields("inventoryitem", part, {common.ITEM_REQUEST: mark})


def start_the_runs_together(part):
    runs().update(started_at=runs().first().started_at)


def move_the_eta(part):
    record.submit_fields("inventoryitem", part, {common.ITEM_ETA: date(2030, 1, 1)})


@pytest.mark.parametrize(
    ("damage", "failing"),
    [
        (ask_without_the_scripts, "none_dropped"),
        (mark_with_the_first_request, "in_order"),
        (start_the_runs_together, "one_at_a_time"),
        (move_the_eta, "etas_correct"),
    ],
)
def test_one_check_fails_for_each_kind_of_damage(account, damage, failing):
    rehearsal = played(account, "queue", "hardened", records=2, items=1, buyers=1)
    damage(InventoryItem.objects.get().pk)

    assert failed_checks(rehearsal) == {failing}


@pytest.fixture
def demo(pages, account):
    installing.switch(FLOW, "hardened")
    FLOW.demo(Random(1))
    account.sleep(60)
    return pages


def test_a_parked_request_shows_its_error_and_can_be_put_back(demo, account):
    parked = QueueRecord.objects.get()
    assert "RCRD_HAS_BEEN_CHANGED" in visit(demo, list_url(ParkedRequest)).text
    assert "Put back in the queue" in visit(demo, record_url(common.QUEUE, parked.pk)).buttons
    assert parked.title not in visit(demo, list_url(InventoryItem)).text

    page = visit(demo, page_url(ParkedRequest, parked.pk))
    assert "back in the queue." in page.press("Put back in the queue").text
    assert "is not parked" in page.press("Put back in the queue").text
    account.sleep(60)

    assert not QueueRecord.objects.exists()
    assert parked.title in visit(demo, list_url(InventoryItem)).text


@pytest.mark.parametrize(("variant", "drops"), [("naive", True), ("hardened", False)])
def test_the_order_list_shows_what_became_of_a_rush(demo, account, variant, drops):
    installing.switch(FLOW, variant)
    visit(demo, list_url(PurchaseOrder)).press("Start a rush of 12 orders")
    account.sleep(300)

    assert ("Not applied" in visit(demo, list_url(PurchaseOrder)).text) == drops


def test_an_order_entered_by_hand_takes_its_price_from_the_item_and_sets_its_eta(demo, account):
    part, vendor = InventoryItem.objects.latest("pk"), PurchaseOrder.objects.latest("pk").entity
    line = {"item-0-item": part.pk, "item-0-quantity": "1"}
    visit(demo, f"{list_url(PurchaseOrder)}add/").save(entity=vendor, duedate="2027-03-01", **line)
    account.sleep(60)

    assert str(PurchaseOrder.objects.latest("pk").total) == part.data["cost"]
    assert eta(part.pk) == MARCH
