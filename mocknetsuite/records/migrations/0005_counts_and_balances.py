"""Give the transactions that are already stored the counts and balances that a save now works out."""

from collections.abc import Callable
from typing import Any

from django.db import migrations

COUNTS = {
    "salesorder": {"quantityfulfilled": "0", "quantitybilled": "0"},
    "purchaseorder": {"quantityreceived": "0", "quantitybilled": "0"},
}
HEADERS: dict[str, Callable[[Any], dict[str, str]]] = {
    "purchaseorder": lambda row: {"orderstatus": row.status},
    "vendorbill": lambda row: {"amountpaid": "0.00", **_total_as(row, "amountremaining")},
    "vendorcredit": lambda row: {"applied": "0.00", **_total_as(row, "unapplied")},
}


def _total_as(row: Any, field_id: str) -> dict[str, str]:
    return dict.fromkeys((field_id, "usertotal"), str(row.total))


def fill_in(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("records", "TransactionLine").objects
    for type_id, counts in COUNTS.items():
        for line in lines.filter(transaction__type=type_id, sublist="item").iterator():
            lines.filter(pk=line.pk).update(data=counts | line.data)
    transactions = apps.get_model("records", "Transaction").objects
    for row in transactions.filter(type__in=HEADERS).iterator():
        transactions.filter(pk=row.pk).update(data=HEADERS[row.type](row) | row.data)


class Migration(migrations.Migration):
    dependencies = [("records", "0004_attachments")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
