"""How fulfillments draw on their sales order."""

from collections import defaultdict
from decimal import Decimal

from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import store
from mocknetsuite.records.types import Draft, Values

NOT_APPROVED, CANCELLED, CLOSED = "A", "C", "H"


def remaining(order_line: Values) -> Decimal:
    left: Decimal = order_line["quantity"] - order_line.get("quantityfulfilled", 0)
    return Decimal(0) if order_line.get("isclosed") else left


def check_fulfillable(order: Draft) -> None:
    # Reported: fulfilling a closed order gets INVALID_INITIALIZE_REF.
    # Assumed: so does fulfilling one that is unapproved, cancelled or missing.
    if order.values["status"] in (NOT_APPROVED, CANCELLED, CLOSED):
        raise invalid_order(order.id)


def invalid_order(order_id: object) -> SuiteScriptError:
    return SuiteScriptError(
        "INVALID_INITIALIZE_REF",
        f"You have an invalid sales order {order_id} or the order is already closed.",
    )


def nothing_to_fulfill() -> SuiteScriptError:
    return SuiteScriptError(
        "VALID_LINE_ITEM_REQD", "You must have at least one valid line item for this transaction."
    )


def derive_order_status(order: Draft, by: Identity) -> None:
    lines = order.sublist("item")
    shipped = {line["line"]: line["quantityfulfilled"] for line in lines if line.get("quantityfulfilled")}
    for old in order.stored.sublist("item") if order.stored else ():
        kept = any(line["line"] == old["line"] and line["item"] == old["item"] for line in lines)
        if old.get("quantityfulfilled") and not kept:
            raise SuiteScriptError("USER_ERROR", "A fulfilled line cannot be removed or replaced.")
    if any(line["quantity"] <= 0 or line["quantity"] < shipped.get(line["line"], 0) for line in lines):
        raise SuiteScriptError("USER_ERROR", "A quantity must be above zero and cover what is fulfilled.")
    if (status := order.values["orderstatus"]) in (NOT_APPROVED, CANCELLED):
        if shipped:
            raise SuiteScriptError(
                "INVALID_ORD_STATUS",
                "This order has been partially or fully processed and may not be reset to "
                "'Pending Approval'.",
            )
    elif all(line["isclosed"] for line in lines):
        status = CLOSED
    elif shipped:
        status = "E" if any(map(remaining, lines)) else "F"
    else:
        status = "B"
    order.values["status"] = order.values["orderstatus"] = status


def fulfill(fulfillment: Draft, by: Identity) -> None:
    if "createdfrom" not in fulfillment.values:
        raise SuiteScriptError("USER_ERROR", "An item fulfillment is made from a sales order, by transform.")
    lines = fulfillment.sublist("item")
    lines[:] = [line for line in lines if line["itemreceive"] and line.get("quantity", 0) > 0]
    if not lines or any("orderline" not in line for line in lines):
        raise nothing_to_fulfill()
    fulfillment.values["status"] = fulfillment.values["shipstatus"]
    _move(fulfillment, lines, fulfillment.stored.sublist("item") if fulfillment.stored else [], by)


def unfulfill(fulfillment: Draft, by: Identity) -> None:
    _move(fulfillment, [], fulfillment.sublist("item"), by)


def _move(fulfillment: Draft, now: list[Values], before: list[Values], by: Identity) -> None:
    change: dict[int, Decimal] = defaultdict(Decimal)
    for sign, lines in [(1, now), (-1, before)]:
        for line in lines:
            change[line["orderline"]] += sign * line["quantity"]
    if not any(change.values()):
        return
    # Assumed: a fulfillment's save checks what remains under a lock on the order, so of two that were both
    # transformed first, the second gets OVER_FULFILL_DISALLWD. The save also changes the order.
    order = store.load_for_update("salesorder", fulfillment.values["createdfrom"])
    order_lines = {line["line"]: line for line in order.sublist("item")}
    for line_id, quantity in change.items():
        if quantity > 0:
            check_fulfillable(order)
        if line_id not in order_lines or quantity > remaining(order_lines[line_id]):
            raise SuiteScriptError(
                "OVER_FULFILL_DISALLWD",
                "You can not over-fulfill an item unless you have selected the "
                "'Allow Overage on Item Fulfillments' preference.",
            )
        order_lines[line_id]["quantityfulfilled"] = (
            order_lines[line_id].get("quantityfulfilled", 0) + quantity
        )
    store.save(order, by, ignore_mandatory_fields=True)
