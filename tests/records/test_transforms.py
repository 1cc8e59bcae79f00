from datetime import date
from decimal import Decimal

import pytest

from mocknetsuite.n import record, search
from mocknetsuite.query import suiteql
from mocknetsuite.records import store
from mocknetsuite.records.standard.transforms import TRANSFORMS
from tests.records.test_orders import order
from tests.suitescript.support import js
from tests.support import EXPENSES, bill, prefer, refused, vendor

pytestmark = pytest.mark.usefixtures("account")


def made(from_type, from_id, to_type, quantity=None, **values):
    new = record.transform(from_type, from_id, to_type)
    if quantity is not None:
        new.set_sublist_value("item", "quantity", 0, quantity)
    for field_id, value in values.items():
        new.set_value(field_id, value)
    return new.save()


def read(type_id, record_id, *field_ids):
    found = [record.load(type_id, record_id).get_value(field_id) for field_id in field_ids]
    return found if len(found) > 1 else found[0]


def widget():
    return store.ensure("inventoryitem", "item", {"itemid": "Widget", "baseprice": "2.50", "cost": 1})


def customer():
    return store.ensure("customer", "customer", {"companyname": "Customer"})


def invoice(amount=100, **values):
    return store.create(
        "invoice", {"entity": customer(), **values}, item=[{"item": widget(), "amount": amount}]
    )


def found(type_id, filters, *columns):
    results = search.create(type_id, filters, list(columns)).run().get_range(0, 100)
    return [[result.get_value(column) for column in result.columns] for result in results]


def test_a_sales_order_is_billed_for_what_is_fulfilled_and_follows_edits_and_deletes():
    order_id = order(4)
    with refused("INVALID_INITIALIZE_REF", "not ready to bill"):
        made("salesorder", order_id, "invoice")
    made("salesorder", order_id, "itemfulfillment", 3)
    first = made("salesorder", order_id, "invoice")
    assert read("invoice", first, "total", "createdfrom") == [Decimal("7.50"), str(order_id)]
    assert read("salesorder", order_id, "status") == "Partially Fulfilled"

    made("salesorder", order_id, "itemfulfillment")
    last = made("salesorder", order_id, "cashsale")
    assert read("salesorder", order_id, "status", "statusRef") == ["Billed", "fullyBilled"]
    with refused("INVALID_INITIALIZE_REF", "already billed"):
        made("salesorder", order_id, "invoice")

    record.load("invoice", first).set_sublist_value("item", "quantity", 0, 1).save()
    record.delete("cashsale", last)
    lines = [["mainline", "is", "F"], "and", ["status", "anyof", "SalesOrd:F"]]
    assert found("salesorder", lines, "quantityshiprecv", "quantitybilled") == [["4", "1"]]


def test_an_account_may_bill_in_advance_and_the_amount_follows_the_quantity():
    prefer(bill_in_advance=True)
    order_id = order(4, shippingcost=1)

    assert read("invoice", made("salesorder", order_id, "invoice", 1), "total") == Decimal("3.50")
    assert read("invoice", made("salesorder", order_id, "invoice"), "total") == Decimal("7.50")
    assert read("salesorder", order_id, "status") == "Pending Fulfillment"


def test_a_service_and_a_discount_are_billed_without_being_fulfilled():
    service = store.create("serviceitem", {"itemid": "Setup", "baseprice": 50})
    discount = store.create("discountitem", {"itemid": "Welcome", "rate": -5})
    order_id = store.create(
        "salesorder", {"entity": customer()}, item=[{"item": service}, {"item": discount}]
    )

    assert read("salesorder", order_id, "status") == "Pending Billing"
    assert read("invoice", made("salesorder", order_id, "invoice"), "total") == 45


def test_a_purchase_is_received_billed_and_paid():
    lines = {"item": [{"item": widget(), "quantity": 5}], "expense": [{"account": EXPENSES, "amount": 7}]}
    order_id = store.create("purchaseorder", {"entity": vendor()}, **lines)
    with refused("OVER_FULFILL_RECEIV_DISALLWD"):
        made("purchaseorder", order_id, "itemreceipt", 6)
    made("purchaseorder", order_id, "itemreceipt", 2)
    assert read("purchaseorder", order_id, "status") == "Pending Billing/Partially Received"
    made("purchaseorder", order_id, "itemreceipt")
    bill_id = made("purchaseorder", order_id, "vendorbill")
    payment = made("vendorbill", bill_id, "vendorpayment")

    assert read("purchaseorder", order_id, "status") == "Fully Billed"
    assert [read("vendorpayment", payment, "total"), read("vendorbill", bill_id, "status")] == [
        12,
        "Paid In Full",
    ]


def test_a_transfer_is_received_where_it_goes_once_it_is_fulfilled():
    east, west = (store.create("location", {"name": name}) for name in ("East", "West"))
    ends = {"location": east, "transferlocation": west}
    order_id = store.create("transferorder", ends, item=[{"item": widget(), "quantity": 2}])
    with refused("VALID_LINE_ITEM_REQD"):
        made("transferorder", order_id, "itemreceipt")
    shipped = made("transferorder", order_id, "itemfulfillment")
    received = made("transferorder", order_id, "itemreceipt")

    assert read("transferorder", order_id, "status") == "Received"
    assert store.load("itemreceipt", received).line("item", 0)["location"] == west
    with refused("USER_ERROR", "must stay fulfilled"):
        record.delete("itemfulfillment", shipped)


def test_a_return_is_received_credited_and_refunded():
    authorization = made("invoice", invoice(), "returnauthorization")
    made("returnauthorization", authorization, "itemreceipt")
    credit = made("returnauthorization", authorization, "creditmemo")
    assert [read("returnauthorization", authorization, "status"), read("creditmemo", credit, "status")] == [
        "Refunded",
        "Open",
    ]

    made("creditmemo", credit, "customerrefund")
    assert read("creditmemo", credit, "status", "amountremaining", "unapplied") == ["Fully Applied", 0, 0]


def test_an_invoice_follows_its_payments_and_credits():
    invoice_id = invoice()
    payment = made("invoice", invoice_id, "customerpayment", payment=30)
    assert read("invoice", invoice_id, "status", "amountremaining") == ["Open", 70]
    credit = made("invoice", invoice_id, "creditmemo")
    assert read("invoice", invoice_id, "status") == "Paid In Full"
    assert read("creditmemo", credit, "applied", "unapplied") == [70, 30]
    assert found("invoice", [["mainline", "is", "T"]], "applyinglinkamount") == [["30.00"], ["70.00"]]

    with refused("USER_ERROR", "More is applied"):
        record.load("invoice", invoice_id).set_sublist_value("item", "amount", 0, 99).save()
    record.delete("creditmemo", credit)
    with refused("TRANS_IN_USE"):
        record.delete("invoice", invoice_id)
    record.load("customerpayment", payment).set_sublist_value("apply", "apply", 0, False).save()
    assert read("invoice", invoice_id, "amountpaid") == 0
    assert suiteql.run("SELECT SUM(amount), SUM(debit) FROM transactionaccountingline").rows == [(0, 130)]


def test_of_two_payments_in_full_the_second_is_refused():
    bill_id = bill()
    first, second = (record.transform("vendorbill", bill_id, "vendorpayment") for _ in range(2))
    first.save()

    with refused("USER_ERROR", "amount due"):
        second.save()


def test_a_script_ticks_one_of_a_customers_open_invoices():
    first, second = invoice(10), invoice(20)
    listed = js(
        f"""const payment = record.create({{type: record.Type.CUSTOMER_PAYMENT, isDynamic: true}});
        payment.setValue('customer', {customer()});
        payment.selectLine('apply', payment.findSublistLineWithValue('apply', 'internalid', {second}));
        payment.setCurrentSublistValue('apply', 'apply', true).commitLine('apply').save();
        return payment.getLineCount('apply');""",
        "record",
    )

    assert listed == 2
    assert [read("invoice", each, "status") for each in (first, second)] == ["Open", "Paid In Full"]


def test_auto_apply_pays_the_oldest_first():
    year = store.new("invoice").values["trandate"].year
    new, old = invoice(10, trandate=date(year, 2, 1)), invoice(20, trandate=date(year, 1, 1))
    store.create("customerpayment", {"customer": customer(), "payment": 25, "autoapply": True})

    assert [read("invoice", each, "amountpaid") for each in (old, new)] == [20, 5]


def test_a_deposit_is_refunded():
    deposit = store.create("customerdeposit", {"customer": customer(), "payment": 40, "salesorder": order(1)})
    made("customerdeposit", deposit, "customerrefund")

    assert read("customerdeposit", deposit, "status") == "Fully Applied"


@pytest.mark.parametrize("type_id", ["customer", "vendor", "employee"])
def test_an_entity_becomes_a_transaction_in_its_name(type_id):
    entity = store.create(type_id, {"entityid": "Someone"})

    assert {record.transform(type_id, entity, each).get_value("entity") for each in TRANSFORMS[type_id]} == {
        str(entity)
    }


def test_an_invoice_falls_due_by_its_customers_terms():
    terms = store.create("term", {"name": "Net 30", "daysuntilnetdue": 30})
    record.submit_fields("customer", customer(), {"terms": terms})
    dated = date(store.new("invoice").values["trandate"].year, 1, 1)

    assert read("invoice", invoice(trandate=dated), "duedate") == dated.replace(day=31)


def test_a_department_goes_unchecked_until_there_is_one_and_then_stays_where_it_is():
    order_id = order(1, department=7)
    store.create("department", {"name": "Sales"})

    assert read("itemfulfillment", made("salesorder", order_id, "itemfulfillment"), "department") == "7"
    assert search.lookup_fields("salesorder", order_id, "department")["department"][0]["text"] == "7"
    with refused("INVALID_KEY_OR_REF", "department"):
        order(1, department=7)


def test_a_lead_is_a_customer_and_a_lot_numbered_item_an_inventory_item():
    lead = store.create("lead", {"companyname": "Maybe"})
    lot = store.create("lotnumberedinventoryitem", {"itemid": "Milk", "salesdescription": "Fresh"})
    store.create("salesorder", {"entity": lead}, item=[{"item": lot}])
    customer(), widget()

    assert read("customer", lead, "stage") == "LEAD"
    assert (
        found("customer", [["stage", "anyof", "LEAD"]], "entityid")
        == found("lead", [], "entityid")
        == [["Maybe"]]
    )
    assert found("inventoryitem", [["islotitem", "is", "T"]], "description") == [["Fresh"]]


def test_a_work_order_lists_its_components_and_an_adjustment_is_valued():
    assembly = store.create("assemblyitem", {"itemid": "Pair"}, member=[{"item": widget(), "quantity": 2}])
    work = store.create("workorder", {"assemblyitem": assembly, "quantity": 3})
    record.submit_fields("workorder", work, {"quantity": 4})
    lines = [{"item": widget(), "adjustqtyby": -3}]
    adjustment = store.create("inventoryadjustment", {"account": EXPENSES}, inventory=lines)

    assert found("workorder", [], "quantity") == [["4"], ["8"]]
    assert read("inventoryadjustment", adjustment, "estimatedtotalvalue") == -3


def sales_order(*lines):
    return store.create("salesorder", {"entity": customer()}, item=list(lines))


def test_an_order_and_its_invoice_keep_their_customer_and_items():
    order_id = sales_order({"item": widget(), "quantity": 2})
    made("salesorder", order_id, "itemfulfillment")
    other = store.create("customer", {"companyname": "Other"})
    with refused("USER_ERROR", "must stay those of Sales Order"):
        made("salesorder", order_id, "invoice", entity=other)
    with refused("NOT_SIMULATED", "negative quantity"):
        made("salesorder", order_id, "invoice", -1)

    billed = record.load("invoice", made("salesorder", order_id, "invoice"))
    billed.set_sublist_value("item", "item", 0, store.create("serviceitem", {"itemid": "Advice"}))
    with refused("USER_ERROR", "must stay those of Sales Order"):
        billed.save()
    with refused("USER_ERROR", "keeps its name"):
        record.load("salesorder", order_id).set_value("entity", other).save()


def test_partial_invoices_add_up_to_their_order():
    order_id = sales_order({"item": widget(), "quantity": 3, "amount": 10}, {"item": widget(), "quantity": 0})
    totals = []
    for _ in range(3):
        made("salesorder", order_id, "itemfulfillment", 1)
        totals.append(read("invoice", made("salesorder", order_id, "invoice"), "total"))

    assert totals == [Decimal("3.33"), Decimal("3.34"), Decimal("3.33")]
    assert read("salesorder", order_id, "status") == "Billed"


def test_a_discount_is_not_invoiced_before_the_goods():
    discount = store.create("discountitem", {"itemid": "Off", "rate": -1})
    order_id = sales_order({"item": widget()}, {"item": discount})
    with refused("INVALID_INITIALIZE_REF", "not ready to bill"):
        made("salesorder", order_id, "invoice")

    made("salesorder", order_id, "itemfulfillment")
    assert read("invoice", made("salesorder", order_id, "invoice"), "total") == Decimal("1.50")


def test_an_invoice_that_would_take_a_deposit_is_refused():
    order_id = sales_order({"item": widget()})
    made("salesorder", order_id, "itemfulfillment")
    store.create("customerdeposit", {"customer": customer(), "salesorder": order_id, "payment": 1})

    with refused("NOT_SIMULATED", "has a deposit"):
        made("salesorder", order_id, "invoice")


def test_a_bill_on_hold_is_not_paid():
    with refused("USER_ERROR", "payment hold"):
        made("vendorbill", bill(paymenthold=True), "vendorpayment")
