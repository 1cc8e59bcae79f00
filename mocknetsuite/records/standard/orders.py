"""Sales orders, their fulfillments, and purchase orders."""

from functools import partial

from mocknetsuite.account.roles import Identity
from mocknetsuite.records import schema, store
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.standard import fulfilling, rules
from mocknetsuite.records.standard.common import CLASSIFICATIONS, LOCATION, SALES_REP, TERMS, select
from mocknetsuite.records.standard.subrecords import BILL_TO, SHIP_TO, WITH_INVENTORY_DETAIL
from mocknetsuite.records.standard.transactions import (
    APPROVED,
    CREATED_FROM,
    DUE_DATE,
    LINE_ID,
    NEXT_APPROVER,
    PENDING_APPROVAL,
    POSTING_PERIOD,
    REJECTED,
    approval_status,
    entity,
    transaction,
)
from mocknetsuite.records.types import SETTLED, Draft, Sublist, Values

SHIP_METHOD = select("shipmethod", "Ship Via", "shipitem")
EMAIL = Field("email", "Email")
QUANTITY = Field("quantity", "Quantity", FieldType.FLOAT)
AMOUNT = Field("amount", "Amount", FieldType.CURRENCY, column="amount")
ITEM_LINE = (
    LINE_ID,
    select("item", "Item", "item", mandatory=True),
    QUANTITY,
    Field("rate", "Rate", FieldType.CURRENCY, per_unit=True),
    AMOUNT,
    Field("description", "Description", FieldType.TEXTAREA),
    *CLASSIFICATIONS,
)

SALES_ORDER_STATUSES = {
    "A": "Pending Approval",
    "B": "Pending Fulfillment",
    "C": "Cancelled",
    "E": "Pending Billing/Partially Fulfilled",
    "F": "Pending Billing",
    "H": "Closed",
}
SHIP_STATUSES = {"A": "Picked", "B": "Packed", "C": "Shipped"}


def _price(price_field: str, line: Values, old: Values) -> None:
    """A line's rate comes from its item, and its amount follows its quantity and rate unless it was set."""
    settled = line.pop(SETTLED, ())
    if line.get("item") is None:
        return
    given = {part for part in ("rate", "amount") if part in settled or line.get(part) != old.get(part)}
    if line.get("quantity") is None:
        line["quantity"] = QUANTITY.clean(1)
    # Assumed: a line that is given another item takes that item's price, unless it is given one too.
    for part in ("rate", "amount"):
        if line.get(part) is None or (line["item"] != old.get("item") and part not in given):
            line.pop(part, None)
    if "rate" not in line and "amount" not in line:
        line["rate"] = store.load("inventoryitem", line["item"]).values.get(price_field, 0)
    repriced = any(line.get(part) != old.get(part) for part in ("quantity", "rate"))
    if "rate" in line and ("amount" not in line or (repriced and "amount" not in given)):
        line["amount"] = AMOUNT.clean(line["quantity"] * line["rate"])


def _item_type(line: Values) -> str | None:
    return schema.record_type("inventoryitem").code if line.get("item") else None


_OF_ITEM = {"itemtype": _item_type}
# Assumed: nothing is taxed, and shipping is free.
_UNTAXED = {"subtotal": lambda order: order.get("total"), "taxtotal": lambda order: 0}


def _price_lines(order: Draft, by: Identity) -> None:
    before = {line["line"]: line for line in order.stored.sublist("item")} if order.stored else {}
    price = order.type.sublist("item").work_out
    assert price
    for line in order.sublist("item"):
        price(line, before.get(line["line"], {}))


SALES_ORDER = transaction(
    "salesorder",
    "Sales Order",
    entity("Customer", "customer"),
    CREATED_FROM,
    Field("orderstatus", "Order Status", FieldType.KEYWORD, True, "B", options=SALES_ORDER_STATUSES),
    Field("otherrefnum", "PO #"),
    Field("shipdate", "Ship Date", FieldType.DATE),
    SHIP_METHOD,
    Field("shipcomplete", "Ship Complete", FieldType.CHECKBOX),
    Field("startdate", "Start Date", FieldType.DATE),
    Field("enddate", "End Date", FieldType.DATE),
    TERMS,
    SALES_REP,
    EMAIL,
    BILL_TO,
    SHIP_TO,
    code="SalesOrd",
    prefix="SO",
    permission="TRAN_SALESORD",
    statuses=SALES_ORDER_STATUSES,
    derived=_UNTAXED,
    sublists=(
        Sublist(
            "item",
            "Items",
            (
                *ITEM_LINE,
                Field("quantityfulfilled", "Fulfilled", FieldType.FLOAT, computed=True),
                Field("isclosed", "Closed", FieldType.CHECKBOX),
                Field("price", "Price Level", FieldType.SELECT, options={1: "Base Price", -1: "Custom"}),
            ),
            sign=-1,
            work_out=partial(_price, "baseprice"),
            subrecords=WITH_INVENTORY_DETAIL,
            derived=_OF_ITEM,
        ),
    ),
    own_rules=(_price_lines, rules.total_lines, fulfilling.derive_order_status),
)

# Assumed: a fulfillment moves no stock and posts no cost of goods, and commitment is ignored.
ITEM_FULFILLMENT = transaction(
    "itemfulfillment",
    "Item Fulfillment",
    Field("entity", "Customer", FieldType.SELECT, source="customer", column="entity", computed=True),
    CREATED_FROM,
    Field("shipstatus", "Ship Status", FieldType.KEYWORD, True, "C", options=SHIP_STATUSES),
    POSTING_PERIOD,
    SHIP_METHOD,
    SHIP_TO,
    code="ItemShip",
    prefix="IF",
    permission="TRAN_ITEMSHIP",
    statuses=SHIP_STATUSES,
    sublists=(
        Sublist(
            "item",
            "Items",
            (
                LINE_ID,
                Field("itemreceive", "Fulfill", FieldType.CHECKBOX),
                select("item", "Item", "item", computed=True),
                Field("orderline", "Order Line", FieldType.INTEGER, computed=True),
                QUANTITY,
                LOCATION,
            ),
            sign=-1,
            subrecords=WITH_INVENTORY_DETAIL,
            derived=_OF_ITEM,
        ),
    ),
    own_rules=(fulfilling.fulfill,),
    own_delete_rules=(fulfilling.unfulfill,),
)

PURCHASE_ORDER = transaction(
    "purchaseorder",
    "Purchase Order",
    entity("Vendor", "vendor"),
    CREATED_FROM,
    approval_status(default=APPROVED),
    DUE_DATE,
    Field("otherrefnum", "Vendor #"),
    select("employee", "Employee", "employee"),
    NEXT_APPROVER,
    TERMS,
    EMAIL,
    BILL_TO,
    code="PurchOrd",
    prefix="PO",
    permission="TRAN_PURCHORD",
    derived=_UNTAXED,
    statuses={"A": "Pending Supervisor Approval", "B": "Pending Receipt", "C": "Rejected by Supervisor"},
    sublists=(
        Sublist(
            "item",
            "Items",
            (*ITEM_LINE, Field("expectedreceiptdate", "Expected Receipt", FieldType.DATE)),
            work_out=partial(_price, "cost"),
            subrecords=WITH_INVENTORY_DETAIL,
            derived=_OF_ITEM,
        ),
    ),
    own_rules=(
        _price_lines,
        rules.total_lines,
        rules.status_follows_approval({PENDING_APPROVAL: "A", APPROVED: "B", REJECTED: "C"}),
    ),
)

TYPES = (SALES_ORDER, ITEM_FULFILLMENT, PURCHASE_ORDER)
