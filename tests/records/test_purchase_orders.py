from decimal import Decimal

import pytest

from mocknetsuite.n import record
from mocknetsuite.records import store
from tests.support import vendor


@pytest.mark.parametrize(
    ("also_set", "total"), [({}, "14.00"), ({"rate": 6}, "12.00"), ({"amount": 1}, "1.00")]
)
def test_a_line_given_another_item_does_not_keep_the_old_price(account, also_set, total):
    cheap, dear = (store.create("inventoryitem", {"itemid": "Part", "cost": cost}) for cost in (5, 7))
    order_id = store.create("purchaseorder", {"entity": vendor()}, item=[{"item": cheap, "quantity": 2}])

    order = record.load("purchaseorder", order_id)
    for field_id, value in {"item": dear, **also_set}.items():
        order.set_sublist_value("item", field_id, 0, value)
    order.save()

    assert record.load("purchaseorder", order_id).get_value("total") == Decimal(total)
