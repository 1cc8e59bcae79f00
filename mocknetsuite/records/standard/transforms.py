"""Making one transaction from another."""

from collections.abc import Callable

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.records import inference, schema, store
from mocknetsuite.records.standard import fulfilling
from mocknetsuite.records.types import Draft, FieldSet, Values


def transform(from_type: str, from_id: int, to_type: str) -> Draft:
    if (make := _TRANSFORMS.get((from_type, to_type))) is None:
        raise NotSimulated(f"transforming {from_type} to {to_type}")
    # Nothing says that an inferred field stops at the first type, and most go on to the next.
    for field in schema.custom_fields().values():
        if from_type in field.applies_to:
            inference.field([schema.record_type(to_type)], field.scriptid)
    return make(from_id)


def following(source: Draft, type_id: str) -> Draft:
    """A new transaction that is created from `source`, with no lines yet."""
    draft = store.new(type_id)
    shared = ("entity", "subsidiary", "currency", "department", "class", "location")
    draft.values.update({name: source.values[name] for name in shared if name in source.values})
    draft.values["createdfrom"] = source.id
    return draft


def copied(source: Draft) -> Draft:
    # Assumed: a copy has the record's fields and lines, but for those that identify it, date it, tell how
    # far it has got, or are worked out.
    fresh = ("tranid", "trandate", "postingperiod", "externalid", "approvalstatus", "orderstatus", "isclosed")
    draft = Draft(source.type, values=dict(source.values), lines=source.copy().lines)
    for fields, values in draft.parts():
        values.pop("line", None)
        for field in fields.fields:
            if field.computed or field.id in fresh:
                values.pop(field.id, None)
    draft.values.update({name: value for name, value in draft.type.defaults().items() if name in fresh})
    return draft


def _carried(target: FieldSet, values: Values) -> Values:
    # Assumed: a transform brings along the custom fields that both types have.
    return {field.id: values[field.id] for field in target.fields if field.custom and field.id in values}


def _fulfillment(order_id: int) -> Draft:
    try:
        order = store.load("salesorder", order_id)
    except SuiteScriptError:
        raise fulfilling.invalid_order(order_id) from None
    fulfilling.check_fulfillable(order)
    fulfillment = following(order, "itemfulfillment")
    fulfillment.values |= _carried(fulfillment.type, order.values)
    fulfillment.values |= {name: order.values.get(name) for name in ("shipmethod", "shippingaddress")}
    # Documented: a new fulfillment has each line's whole open quantity.
    fulfillment.lines["item"] = [
        {
            "itemreceive": True,
            "item": line["item"],
            "orderline": line["line"],
            "quantity": fulfilling.remaining(line),
            "location": line.get("location") or order.values.get("location"),
            **_carried(fulfillment.type.sublist("item"), line),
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
    credit.values |= _carried(credit.type, bill.values)
    expenses = credit.type.sublist("expense")
    for line in bill.sublist("expense"):
        credit.add_line(
            "expense", {each.id: line.get(each.id) for each in expenses.fields if not each.computed}
        )
    return credit


_TRANSFORMS: dict[tuple[str, str], Callable[[int], Draft]] = {
    ("salesorder", "itemfulfillment"): _fulfillment,
    ("vendorbill", "vendorcredit"): _credit,
}
