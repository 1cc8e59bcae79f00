from mocknetsuite.n import search
from mocknetsuite.records import store
from mocknetsuite.records.opening import ledger_account


def rows(search_type, filters, *columns):
    found = search.create(search_type, filters, columns).run().get_range(0, 100)
    return [[row.get_text(each) or row.get_value(each) for each in columns] for row in found]


def test_an_amount_is_positive_where_it_raises_its_accounts_balance(account):
    bank, payable, sales = (store.find("account", f"account-{number}") for number in (1000, 2000, 4000))
    lines = [
        {"account": sales, "credit": 9},
        {"account": payable, "debit": 10},
        {"account": bank, "credit": 1},
    ]
    store.create("journalentry", {}, line=lines)

    assert rows("journalentry", [], "amount", "signedamount") == [
        ["9.00", "-9.00"],
        ["-10.00", "10.00"],
        ["-1.00", "-1.00"],
    ]


def test_a_row_that_names_no_account_has_its_items_or_the_usual_one(account):
    customer, fees = store.create("customer", {"companyname": "A"}), ledger_account("4100", "Fees", "Income")
    items = [
        store.create("serviceitem", values)
        for values in ({"itemid": "a"}, {"itemid": "b", "incomeaccount": fees})
    ]
    lines = [{"item": item, "amount": 5, "description": f"Visit {item}"} for item in items]
    store.create("invoice", {"entity": customer, "memo": "March"}, item=lines)

    assert rows("invoice", [], "account", "memo", "lineuniquekey") == [
        ["1100 Accounts Receivable", "March", "1000000"],
        ["4000 Sales", "Visit 1", "1000001"],
        ["4100 Fees", "Visit 2", "1000002"],
    ]
    assert rows("invoice", [["accounttype", "anyof", "AcctRec"]], "amount") == [["10.00"]]
