"""Open sales orders, for rehearsals and the demo."""

import json
from collections.abc import Iterable
from decimal import Decimal
from random import Random

from mocknetsuite.account import revision
from mocknetsuite.records import store
from orchestrator.flows.picking.scripts import common

CUSTOMERS = 30
GOODS = {
    "BIN-40": ("Stacking bin, 40 l", "14.50"),
    "CST-75": ("Swivel castor, 75 mm", "6.20"),
    "GLV-09": ("Work gloves, size 9", "4.75"),
    "LBL-10": ("Shelf labels, roll", "11.00"),
    "RCK-18": ("Steel rack, 180 cm", "129.00"),
    "STR-05": ("Ratchet strap, 5 m", "9.90"),
    "TPE-48": ("Packing tape, 48 mm", "2.35"),
    "WRP-50": ("Stretch wrap, 50 cm", "18.40"),
}
MEMOS = [None, None, "Web order", "Phone order", "Ship complete", "Call before delivery"]


def add_orders(each: Iterable[object], random: Random) -> list[int]:
    """An open order for each of whatever is given."""
    with revision.pinned():
        warehouse = store.ensure("location", "picking-warehouse", {"name": "Main Warehouse"})
        customers = [
            store.ensure("customer", f"picking-customer-{number}", {"companyname": f"Customer {number:03}"})
            for number in range(1, CUSTOMERS + 1)
        ]
        rates = {_item(code, name, price): Decimal(price) for code, (name, price) in GOODS.items()}
        return [_add_order(random.choice(customers), warehouse, rates, random) for _ in each]


def demo(random: Random) -> None:
    """Open orders, and a small batch that went well."""
    picked = add_orders(range(64), random)[:4]
    values = {
        common.BATCH_PICKER: "Picker 1",
        common.BATCH_STATUS: common.DONE,
        common.BATCH_ORDERS: json.dumps([str(order) for order in picked]),
    }
    batch = store.create(common.BATCH, values)
    for order in picked:
        common.new_ticket(batch, order).save()
        common.new_fulfillment(order).save()


def _item(code: str, name: str, price: str) -> int:
    values = {"itemid": code, "displayname": name, "baseprice": price}
    return store.ensure("inventoryitem", f"picking-item-{code}", values)


def _add_order(customer: int, warehouse: int, rates: dict[int, Decimal], random: Random) -> int:
    lines = [
        {"item": item, "quantity": random.randint(1, 12), "rate": rates[item]}
        for item in random.sample(list(rates), random.randint(1, 3))
    ]
    values = {"entity": customer, "location": warehouse, "memo": random.choice(MEMOS)}
    return store.create("salesorder", values, item=lines)
