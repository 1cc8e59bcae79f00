"""Making one transaction from another."""

from collections.abc import Callable

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.records import store
from mocknetsuite.records.standard import fulfilling
from mocknetsuite.records.types import Draft


def transform(from_type: str, from_id: int, to_type: str) -> Draft:
    if (make := _TRANSFORMS.get((from_type, to_type))) is None:
        raise NotSimulated(f"transforming {from_type} to {to_type}")
    return make(from_id)


def following(source: Draft, type_id: str) -> Draft:
    """A new transaction that is created from `source`, with no lines yet."""
    draft = store.new(type_id)
    shared = ("entity", "subsidiary", "currency")
    draft.values.update({name: source.values[name] for name in shared if name in source.values})
    draft.values["createdfrom"] = source.id
    return draft


def _fulfillment(order_id: int) -> Draft:
    try:
        order = store.load("salesorder", order_id)
    except SuiteScriptError:
        raise fulfilling.invalid_order(order_id) from None
    fulfilling.check_fulfillable(order)
    fulfillment = following(order, "itemfulfillment")
    # Documented: a new fulfillment has each line's whole open quantity.
    fulfillment.lines["item"] = [
        {
            "itemreceive": True,
            "item": line["item"],
            "orderline": line["line"],
            "quantity": fulfilling.remaining(line),
            "location": order.values.get("location"),
        }
        for line in order.sublist("item")
        if fulfilling.remaining(line)
    ]
    # Reported: transforming an order that has nothing left to fulfill gets VALID_LINE_ITEM_REQD.
    if not fulfillment.lines["item"]:
        raise fulfilling.nothing_to_fulfill()
    return fulfillment


def _credit(bill_id: int) -> Draft:
    bill = store.load("vendorbill", bill_id)
    credit = following(bill, "vendorcredit")
    for line in bill.sublist("expense"):
        credit.add_line("expense", {name: line.get(name) for name in ("account", "amount", "memo")})
    return credit


_TRANSFORMS: dict[tuple[str, str], Callable[[int], Draft]] = {
    ("salesorder", "itemfulfillment"): _fulfillment,
    ("vendorbill", "vendorcredit"): _credit,
}
