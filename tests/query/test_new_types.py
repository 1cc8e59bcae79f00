"""A record type that is only declared can be searched and queried."""

import pytest

from mocknetsuite.account import revision
from mocknetsuite.errors import NotSimulated
from mocknetsuite.n import search
from mocknetsuite.query import suiteql
from mocknetsuite.records import derived, store
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.standard import transactions
from mocknetsuite.records.types import Sublist

CASH_SALE = transactions.transaction(
    "cashsale",
    "Cash Sale",
    # Other types keep this one in a column, and hold a date in the next.
    Field("approvalstatus", "Approval", FieldType.SELECT, options=transactions.APPROVAL_STATUSES),
    Field("duedate", "Due", FieldType.TEXT),
    code="CashSale",
    prefix="CS",
    permission="TRAN_CASHSALE",
    statuses={"B": "Not Deposited"},
    own_rules=(lambda draft, by: draft.values.update(status="B"),),
    sublists=(
        Sublist(
            "item",
            "Items",
            (transactions.LINE_ID, transactions.LINE_AMOUNT, Field("quantity", "Quantity", FieldType.FLOAT)),
            sign=-1,
        ),
    ),
)


@pytest.fixture
def sale(books, monkeypatch):
    monkeypatch.setitem(derived.registered, CASH_SALE.id, CASH_SALE)
    revision.bump()
    return store.create("cashsale", {"approvalstatus": 1}, item=[{"quantity": 2, "amount": 30}])


def test_a_sales_lines_are_negative_in_suiteql_and_positive_in_a_search(sale):
    sql = "SELECT quantity, netamount FROM transactionline WHERE transaction = ? AND mainline = 'F'"
    found = search.create("cashsale", [["mainline", "is", "F"]], ["quantity", "amount", "statusref"])

    assert suiteql.run(sql, [sale]).rows == [(-2, -30)]
    assert dict(found.input_pairs())[str(sale)]["values"] == {
        "quantity": "2",
        "amount": "30.00",
        "statusref": {"value": "notDeposited", "text": "Not Deposited"},
    }


def test_a_field_is_found_wherever_each_type_keeps_it(sale):
    found = suiteql.run("SELECT type FROM transaction WHERE approvalstatus = 1")

    assert found.rows == [("ExpRept",), ("CashSale",)]


def test_a_field_that_types_disagree_on_is_refused(sale):
    with pytest.raises(NotSimulated, match="duedate"):
        suiteql.run("SELECT duedate FROM transaction")
