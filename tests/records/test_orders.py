from decimal import Decimal

import pytest

from mocknetsuite.n import record
from mocknetsuite.records import store
from tests.support import bill, refused

pytestmark = pytest.mark.usefixtures("account")


def order(*quantities, **values):
    item = store.ensure("inventoryitem", "item", {"itemid": "Widget", "baseprice": "2.50", "cost": 1})
    customer = store.ensure("customer", "customer", {"companyname": "Customer"})
    lines = [{"item": item, "quantity": quantity} for quantity in quantities]
    return store.create("salesorder", {"entity": customer, **values}, item=lines)


def fulfillment(order_id):
    return record.transform("salesorder", order_id, "itemfulfillment")


def status(order_id):
    return record.load("salesorder", order_id).get_value("status")


def test_an_orders_amounts_follow_its_quantities():
    loaded = record.load("salesorder", order(2, 1))
    assert loaded.get_value("total") == Decimal("7.50")
    loaded.set_sublist_value("item", "quantity", 0, 4)

    assert record.load("salesorder", loaded.save()).get_value("total") == Decimal("12.50")


def test_an_order_is_fulfilled_in_parts_until_nothing_is_left():
    order_id = order(5, 1)
    first = fulfillment(order_id)
    first.set_sublist_value("item", "quantity", 0, 3)
    first.set_sublist_value("item", "itemreceive", 1, False)
    first.save()
    assert status(order_id) == "Pending Billing/Partially Fulfilled"

    rest = fulfillment(order_id)
    assert [rest.get_sublist_value("item", "quantity", line) for line in (0, 1)] == [2, 1]
    rest.save()

    assert status(order_id) == "Pending Billing"
    with refused("VALID_LINE_ITEM_REQD"):
        fulfillment(order_id)


def test_of_two_fulfillments_transformed_together_only_one_is_saved():
    order_id = order(1)
    first, second = fulfillment(order_id), fulfillment(order_id)
    first.save()

    with refused("OVER_FULFILL_DISALLWD"):
        second.save()


def test_a_refused_fulfillment_leaves_its_order_as_it_was():
    bill(externalid="taken")
    duplicate = fulfillment(order_id := order(1))
    duplicate.set_value("externalid", "taken")

    with refused("DUP_RCRD"):
        duplicate.save()
    assert status(order_id) == "Pending Fulfillment"


def test_deleting_a_fulfillment_gives_its_quantities_back():
    order_id = order(2)
    record.delete("itemfulfillment", fulfillment(order_id).save())

    assert status(order_id) == "Pending Fulfillment"


@pytest.mark.parametrize(
    "make", [lambda: order(1, orderstatus="A"), lambda: order(1, orderstatus="C"), lambda: 999]
)
def test_an_unapproved_cancelled_or_missing_order_cannot_be_fulfilled(make):
    with refused("INVALID_INITIALIZE_REF"):
        fulfillment(make())


def test_what_was_fulfilled_cannot_be_taken_off_the_order():
    fulfillment(order_id := order(2, 2)).save()
    fewer, without = record.load("salesorder", order_id), record.load("salesorder", order_id)
    fewer.set_sublist_value("item", "quantity", 0, 1)
    without.remove_line("item", 0)

    for changed in (fewer, without):
        with refused("USER_ERROR", "fulfilled"):
            changed.save()
    with refused("INVALID_ORD_STATUS"):
        record.submit_fields("salesorder", order_id, {"orderstatus": "A"})


def test_a_transform_that_is_not_simulated_is_refused_by_name():
    with refused("NOT_SIMULATED", "transforming vendorbill to salesorder"):
        record.transform("vendorbill", bill(), "salesorder")
