"""Sales orders, their fulfillments, and purchase orders."""

from mocknetsuite.account.roles import Identity
from mocknetsuite.records import store
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.standard import fulfilling, rules
from mocknetsuite.records.standard.common import select
from mocknetsuite.records.standard.transactions import (
    APPROVED,
    CREATED_FROM,
    DUE_DATE,
    LINE_ID,
    PENDING_APPROVAL,
    POSTING_PERIOD,
    REJECTED,
    approval_status,
    entity,
    transaction,
)
from mocknetsuite.records.types import Draft, Rule, Sublist

LOCATION = select("location", "Location", "location")
QUANTITY = Field("quantity", "Quantity", FieldType.FLOAT)
ITEM_LINE = (
    LINE_ID,
    select("item", "Item", "item", mandatory=True),
    QUANTITY,
    Field("rate", "Rate", FieldType.CURRENCY),
    Field("amount", "Amount", FieldType.CURRENCY, column="amount"),
    Field("description", "Description", FieldType.TEXTAREA),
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


def _priced_by(price_field: str) -> Rule:
    """A line's rate comes from its item, and its amount follows its quantity and rate unless it was set."""

    def rule(order: Draft, by: Identity) -> None:
        before = {line["line"]: line for line in order.stored.sublist("item")} if order.stored else {}
        for line in order.sublist("item"):
            old = before.get(line["line"], {})
            line.setdefault("quantity", QUANTITY.clean(1))
            # Assumed: a line that is given another item takes that item's price, unless it is given one too.
            if old and line["item"] != old["item"]:
                for part in ("rate", "amount"):
                    if line.get(part) == old.get(part):
                        line.pop(part, None)
            if "rate" not in line and "amount" not in line:
                line["rate"] = store.load("inventoryitem", line["item"]).values.get(price_field, 0)
            repriced = any(line.get(part) != old.get(part) for part in ("quantity", "rate"))
            if "rate" in line and (
                "amount" not in line or (repriced and line["amount"] == old.get("amount"))
            ):
                line["amount"] = order.type.field("total").clean(line["quantity"] * line["rate"])

    return rule


SALES_ORDER = transaction(
    "salesorder",
    "Sales Order",
    entity("Customer", "customer"),
    Field("orderstatus", "Order Status", FieldType.KEYWORD, True, "B", options=SALES_ORDER_STATUSES),
    LOCATION,
    Field("otherrefnum", "PO #"),
    Field("shipdate", "Ship Date", FieldType.DATE),
    code="SalesOrd",
    prefix="SO",
    permission="TRAN_SALESORD",
    statuses=SALES_ORDER_STATUSES,
    sublists=(
        Sublist(
            "item",
            "Items",
            (
                *ITEM_LINE,
                Field("quantityfulfilled", "Fulfilled", FieldType.FLOAT, computed=True),
                Field("isclosed", "Closed", FieldType.CHECKBOX),
            ),
            sign=-1,
        ),
    ),
    own_rules=(_priced_by("baseprice"), rules.total_lines, fulfilling.derive_order_status),
)

# Assumed: a fulfillment moves no stock and posts no cost of goods, and commitment is ignored.
ITEM_FULFILLMENT = transaction(
    "itemfulfillment",
    "Item Fulfillment",
    Field("entity", "Customer", FieldType.SELECT, source="customer", column="entity", computed=True),
    CREATED_FROM,
    Field("shipstatus", "Ship Status", FieldType.KEYWORD, True, "C", options=SHIP_STATUSES),
    POSTING_PERIOD,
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
        ),
    ),
    own_rules=(fulfilling.fulfill,),
    own_delete_rules=(fulfilling.unfulfill,),
)

PURCHASE_ORDER = transaction(
    "purchaseorder",
    "Purchase Order",
    entity("Vendor", "vendor"),
    approval_status(default=APPROVED),
    DUE_DATE,
    LOCATION,
    code="PurchOrd",
    prefix="PO",
    permission="TRAN_PURCHORD",
    statuses={"A": "Pending Supervisor Approval", "B": "Pending Receipt", "C": "Rejected by Supervisor"},
    sublists=(
        Sublist(
            "item", "Items", (*ITEM_LINE, Field("expectedreceiptdate", "Expected Receipt", FieldType.DATE))
        ),
    ),
    own_rules=(
        _priced_by("cost"),
        rules.total_lines,
        rules.status_follows_approval({PENDING_APPROVAL: "A", APPROVED: "B", REJECTED: "C"}),
    ),
)

TYPES = (SALES_ORDER, ITEM_FULFILLMENT, PURCHASE_ORDER)
