"""Parts and purchase orders, for rehearsals and the demo."""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from mocknetsuite import world
from mocknetsuite.account import revision
from mocknetsuite.records import store
from mocknetsuite.records.models import InventoryItem, PurchaseOrder
from mocknetsuite.scripting import saving
from orchestrator.flows.queue import requests
from orchestrator.flows.queue.scripts import common

MOST_LINES = 3
SUPPLIERS = 4
DEMO_PARTS = 12
TRIES = 3
KINDS = ["Bearing", "Bracket", "Gasket", "Hinge", "Pulley", "Relay", "Spindle", "Valve"]


def add_parts(count: int, random: Random) -> list[int]:
    """New items, whose ETAs no earlier request has touched."""
    first = InventoryItem.objects.filter(title__startswith="Part ").count() + 1
    with revision.pinned():
        return [
            store.create("inventoryitem", _part(number, random)) for number in range(first, first + count)
        ]


def demo_parts(random: Random) -> list[int]:
    return [
        store.ensure("inventoryitem", f"part-{number}", _part(number, random))
        for number in range(1, DEMO_PARTS + 1)
    ]


def add_orders(each: Iterable[object], parts: list[int], random: Random) -> dict[int, date]:
    """An order for each, with no due date. Returns the dates that their vendors will confirm."""
    with revision.pinned():
        suppliers = [
            store.ensure("vendor", f"parts-supplier-{number}", {"companyname": f"Parts Supplier {number}"})
            for number in range(1, SUPPLIERS + 1)
        ]
        return {
            _add_order(random.choice(suppliers), parts, random): world.today()
            + timedelta(days=random.randint(7, 90))
            for _ in each
        }


def demo(random: Random) -> None:
    """Two requests on their way, one that is parked, and orders that wait for a date."""
    parts = demo_parts(random)
    [(stuck, due)] = add_orders([None], parts[:2], random).items()
    _park(stuck, due)
    for order, due in add_orders(range(2), parts[2:], random).items():
        saving.submit_fields("purchaseorder", order, {"duedate": due})
    add_orders(range(6), parts, random)


def _part(number: int, random: Random) -> dict[str, object]:
    cost = Decimal(random.randint(150, 9_000)) / 100
    name = f"{random.choice(KINDS)}, {random.randint(2, 16) * 5} mm"
    return {"itemid": f"Part {number:03}", "displayname": name, "cost": cost, "baseprice": 2 * cost}


def _add_order(supplier: int, parts: list[int], random: Random) -> int:
    chosen = random.sample(parts, random.randint(1, min(MOST_LINES, len(parts))))
    lines = [{"item": part, "quantity": 10 * random.randint(1, 20)} for part in chosen]
    return store.create("purchaseorder", {"entity": supplier}, item=lines)


def _park(order_id: int, due: date) -> None:
    """Leave an order as three failed runs would have."""
    order = store.load("purchaseorder", order_id)
    order.set("duedate", due)
    store.save(order)
    [request] = requests.made_by(PurchaseOrder.objects.filter(pk=order_id))
    values = {
        "name": request["id"],
        common.ORDER: order_id,
        common.ETA: due,
        common.ITEMS: json.dumps(request["items"]),
        common.FAILURES: TRIES,
        common.PARKED: True,
        common.ERROR: "RCRD_HAS_BEEN_CHANGED: Record has been changed",
    }
    store.create(common.QUEUE, values)
