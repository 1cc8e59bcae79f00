"""What a new account starts with."""

from collections.abc import Callable
from datetime import date

from dateutil.relativedelta import relativedelta

from mocknetsuite import db, world
from mocknetsuite.account import revision
from mocknetsuite.account.models import Account, Role
from mocknetsuite.account.roles import ADMINISTRATOR
from mocknetsuite.records import store

CHART_OF_ACCOUNTS = [
    ("1000", "Checking", "Bank"),
    ("1100", "Accounts Receivable", "AcctRec"),
    ("1200", "Inventory", "OthCurrAsset"),
    ("2000", "Accounts Payable", "AcctPay"),
    ("3000", "Retained Earnings", "Equity"),
    ("4000", "Sales", "Income"),
    ("5000", "Cost of Goods Sold", "COGS"),
    ("6000", "General Expenses", "Expense"),
]
YEARS_BACK, YEARS_AHEAD = 1, 5

#: What later folders add. Each does only what is still to do, so an older account can be given it too.
additions: list[Callable[[], None]] = []


def open_account() -> None:
    """Give an empty database its settings, root subsidiary, currency, accounts and open periods."""
    with revision.pinned(), db.transaction():
        Account.objects.create(pk=1)
        Role.objects.create(pk=ADMINISTRATOR, scriptid="administrator", name="Administrator")
        store.create("currency", {"name": "US Dollar", "symbol": "USD"})
        store.create("subsidiary", {"name": "Parent Company"})
        for number, name, account_type in CHART_OF_ACCOUNTS:
            ledger_account(number, name, account_type)
        first = date(world.today().year - YEARS_BACK, 1, 1)
        for month in range(12 * (YEARS_BACK + 1 + YEARS_AHEAD)):
            start = first + relativedelta(months=month)
            period = {"periodname": f"{start:%b %Y}", "startdate": start}
            store.create("accountingperiod", {**period, "enddate": start + relativedelta(day=31)})
        bring_up_to_date()


def bring_up_to_date() -> None:
    for add in additions:
        add()


def ledger_account(number: str, name: str, account_type: str) -> int:
    values = {"acctnumber": number, "acctname": name, "accttype": account_type}
    return store.ensure("account", f"account-{number}", values)
