from random import Random

import pytest
from django.contrib.auth.models import Permission

from mocknetsuite.admin.hosting.suitelets import url_of
from mocknetsuite.admin.parts import list_url, record_url
from mocknetsuite.n import record, runtime
from mocknetsuite.records import store
from mocknetsuite.records.models import ItemFulfillment, SalesOrder
from orchestrator.engine import faults, other_teams
from orchestrator.engine.models import Fault
from orchestrator.flows.picking import data, screen
from orchestrator.flows.picking.flow import FLOW
from orchestrator.flows.picking.models import PickBatch, PickTicket
from orchestrator.flows.picking.screen import Screen
from orchestrator.flows.picking.scripts import common
from orchestrator.rehearsal import installing
from orchestrator.rehearsal.report import judge
from tests.flows.support import failed_checks, played
from tests.pages.support import visit, visit_suitelet
from tests.support import refused


def open_orders(variant, count=2):
    installing.switch(FLOW, variant)
    return data.add_orders(range(count), Random(1))


def told(page):
    return [f"{message.title} {message.message}" for message in page.form.messages]


def tickets():
    return list(PickTicket.objects.order_by("pk").values_list("order", "batch"))


def statuses():
    return list(PickBatch.objects.order_by("pk").values_list("status", flat=True))


@pytest.mark.parametrize("variant", FLOW.variants)
def test_a_batch_that_finds_the_job_busy_is_run_as_soon_as_it_is_free(account, variant):
    first, second = open_orders(variant)
    Screen.load().submit([first])
    account.sleep(5)
    Screen.load().submit([second])
    assert statuses() == [common.PROCESSING, common.PENDING]

    account.sleep(60)

    assert statuses() == [common.DONE, common.DONE]
    assert tickets() == [(first, 1), (second, 2)]
    assert Screen.load().orders == []


def test_the_schedule_starts_a_batch_that_a_killed_run_left_waiting(account):
    first, second = open_orders("hardened")
    faults.arm(Fault.Kind.KILL, after="Record.save", record_type="itemfulfillment")
    Screen.load().submit([first])
    account.sleep(5)
    Screen.load().submit([second])
    account.sleep(60)
    assert statuses() == [common.PROCESSING, common.PENDING]

    account.sleep(15 * 60)

    assert statuses() == [common.PROCESSING, common.DONE]


def test_scan_does_not_take_one_id_for_part_of_another(account):
    orders = open_orders("scan", 12)

    assert Screen.load().submit([12]).orders == orders[:11]


@pytest.mark.parametrize("variant", ["patched", "hardened"])
def test_a_killed_batch_is_back_on_the_list_after_thirty_minutes(account, variant):
    orders = open_orders(variant)
    faults.arm(Fault.Kind.KILL, before="map")
    Screen.load().submit(orders)

    account.sleep(30 * 60 - 1)
    assert Screen.load().orders == []
    account.sleep(2)
    assert Screen.load().orders == orders


@pytest.mark.parametrize("variant", ["patched", "hardened"])
def test_an_order_that_is_older_than_the_checkbox_is_free(account, variant):
    orders = data.add_orders(range(1), Random(1))
    installing.switch(FLOW, variant)

    assert common.QUEUED not in SalesOrder.objects.get().data
    assert Screen.load().submit(orders).got_a_batch


@pytest.mark.parametrize(("variant", "printed"), [("patched", 2), ("hardened", 1)])
def test_an_order_whose_fulfillment_fails_can_be_picked_again_at_once(account, variant, printed):
    orders = open_orders(variant, 1)
    faults.arm(Fault.Kind.THROW, before="record.transform")
    for _ in range(2):
        Screen.load().submit(orders)
        account.sleep(60)

    assert statuses() == [common.FAILED, common.DONE]
    assert (len(tickets()), ItemFulfillment.objects.count()) == (printed, 1)


def test_the_hardened_picker_who_loses_is_told_to_whom(account):
    first, second, third, cancelled = open_orders("hardened", 4)
    stale = Screen.load()
    stale.submit([first, second])
    record.submit_fields("salesorder", cancelled, {"orderstatus": "C"})

    assert told(stale.submit([first, second, third, cancelled])) == [
        "Batch 2 is yours: SO3",
        "Went to Batch 1 (-System-): SO1, SO2",
        "Changed since your list was loaded: SO4",
    ]
    assert not stale.submit([third]).got_a_batch


def test_marking_a_whole_page_runs_patched_out_of_units_and_gives_hardened_one_batch(account):
    orders = open_orders("hardened", 125)
    page = Screen.load()
    assert page.orders == orders[:100]

    assert page.submit(orders).orders == orders[25:]

    installing.switch(FLOW, "patched")
    with refused("SSS_USAGE_LIMIT_EXCEEDED"):
        Screen.load().submit(orders)


def test_the_hardened_job_skips_an_order_that_another_batch_has_claimed_since(account):
    first, second = open_orders("hardened")
    other_teams.occupy(40)
    Screen.load().submit([first, second])
    account.sleep(31 * 60)
    Screen.load().submit([second])
    account.sleep(15 * 60)

    assert tickets() == [(first, 1), (second, 2)]


@pytest.mark.parametrize("record_type", [common.BATCH, common.TICKET, "itemfulfillment"])
def test_hardened_finishes_its_batch_after_a_restart(account, record_type):
    [order] = open_orders("hardened", 1)
    restart = faults.arm(
        Fault.Kind.RESTART,
        after="record.submitFields" if record_type == common.BATCH else "Record.save",
        record_type=record_type,
    )
    Screen.load().submit([order])
    account.sleep(60)

    restart.refresh_from_db()
    assert (restart.strikes, statuses(), tickets()) == (1, [common.DONE], [(order, 1)])
    assert ItemFulfillment.objects.get().externalid == f"pick-fulfillment-{order}"


@pytest.mark.parametrize("orders", ["12", "[12]", '["SO1"]', '["1"', "[]"])
def test_a_batch_must_hold_a_list_of_ids(account, orders):
    with refused("USER_ERROR", "list of internal IDs"):
        store.create(common.BATCH, {common.BATCH_ORDERS: orders})


def test_the_scan_report_times_both_lists_and_leaves_the_books_alone(account):
    rehearsal = played(account, "picking", "scan", records=4, batch=2)
    figures = judge(rehearsal, "simulated", 0).figures

    assert figures["real time for scan's list, with 4 open orders × 2 waiting batches"].endswith(" ms")
    assert figures["real time for patched's list, on the same data"].endswith(" ms")
    assert (statuses(), Screen.load().orders) == ([common.DONE, common.DONE], [])


def test_a_rehearsal_leaves_other_orders_alone(account):
    others = open_orders("naive")
    rehearsal = played(account, "picking", "hardened", "rush", records=4, batch=2, pickers=2)

    assert failed_checks(rehearsal) == set()
    assert Screen.load().orders == others


def print_again(picked, waiting):
    common.new_ticket(1, picked).save()


def ship_unprinted(picked, waiting):
    common.new_fulfillment(waiting).save()


def ship_more(picked, waiting):
    order = record.load("salesorder", picked)
    order.set_sublist_value("item", "quantity", 0, 99)
    order.save()
    common.new_fulfillment(picked).save()


def hide(picked, waiting):
    record.submit_fields("salesorder", waiting, {common.QUEUED: True, common.CLAIMED_AT: runtime.now()})


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        (print_again, "one_ticket_each"),
        (ship_unprinted, "one_ticket_each"),
        (ship_more, "one_fulfillment_each"),
        (hide, "nothing_stranded"),
    ],
)
def test_damage_to_the_books_fails_one_check(account, damage, check):
    rehearsal = played(account, "picking", "hardened", records=3, batch=1)
    picked, _, waiting = rehearsal.cast.orders
    damage(picked, waiting)

    assert failed_checks(rehearsal) == {check}


def test_two_pages_pick_an_order_twice_and_its_batch_shows_it(account, pages):
    open_orders("naive")
    for page in [visit_suitelet(pages, url_of(screen.deployment())) for _ in range(2)]:
        assert "is yours" in page.save("main_form", **{f"{common.LIST}:0:{common.PICK}": "T"}).text
    Screen.load().submit([2])
    account.sleep(60)

    twice = visit(pages, list_url(PickTicket, picked="twice")).text
    assert (twice.count("Pick ticket for SO1"), twice.count("Pick ticket for SO2")) == (2, 0)
    assert "Orders picked twice: 1" in visit(pages, list_url(PickBatch)).text
    assert "Picked twice" in visit(pages, record_url(common.BATCH, 1)).text
    assert "Picked twice" not in visit(pages, record_url(common.BATCH, 3)).text


@pytest.mark.parametrize(("typed", "shown"), [("2", 1), ("two", 2), ("9" * 30, 2)])
def test_the_list_starts_where_the_picker_says(pages, typed, shown):
    open_orders("hardened")
    page = visit_suitelet(pages, url_of(screen.deployment())).save("main_form", **{common.START_AT: typed})

    assert f"Open orders: {shown}" in page.text
    assert statuses() == []


def test_a_printed_ticket_has_its_order_and_lines_as_text(pages):
    installing.switch(FLOW, "hardened")
    FLOW.demo(Random(1))
    record.submit_fields("salesorder", 1, {"memo": "<b>Fragile</b>"})
    item = store.load("inventoryitem", store.load("salesorder", 1).sublist("item")[0]["item"])

    one = visit(pages, f"{list_url(PickTicket)}print/1/")
    assert "&lt;b&gt;Fragile" in one.html
    assert item.values["displayname"] in one.text
    assert one.html.count("<article>") == 1
    assert visit(pages, f"{list_url(PickTicket)}print/batch/1/").html.count("<article>") == 4


def test_printing_takes_the_right_to_see_orders_too(pages, django_user_model):
    clerk = django_user_model.objects.create(username="clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_pickticket"))
    pages.force_login(clerk)

    assert visit(pages, list_url(PickTicket)).buttons.count("Add 100 open orders") == 0
    assert pages.get(f"{list_url(PickTicket)}print/1/").status_code == 403


def test_open_orders_can_be_added_before_the_flow_is_installed(pages):
    page = visit(pages, list_url(PickBatch))
    assert "not installed" in page.text

    page.press("Add 100 open orders")

    assert SalesOrder.objects.filter(status=common.OPEN).count() == 100
