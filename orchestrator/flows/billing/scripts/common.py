"""Reading staged lines and making a bill of them, which no variant does differently."""

import json
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from mocknetsuite.n import record, runtime, search
from mocknetsuite.n.types import MapContext, ReduceContext

CREATE_BILLS = "customscript_create_bills"
FIRST, SECOND, RETRY = "customdeploy_bills_1", "customdeploy_bills_2", "customdeploy_bills_retry"
ONLY_BATCH = "custscript_bills_batch"
ONLY_KEYS = "custscript_bills_keys"
COMMIT = "custscript_bills_commit"

BATCH = "customrecord_invoice_batch"
BATCH_ROWS = "custrecord_batch_rows"
BATCH_TASK = "custrecord_batch_task"
BATCH_FEED = "custrecord_batch_feed"

LINE = "customrecord_staged_line"
LINE_BATCH = "custrecord_staged_batch"
VENDOR = "custrecord_staged_vendor"
NUMBER = "custrecord_staged_invoice"
DATE = "custrecord_staged_date"
TOTAL = "custrecord_staged_total"
ACCOUNT = "custrecord_staged_account"
AMOUNT = "custrecord_staged_amount"
PROCESSED = "custrecord_staged_processed"


def parameter(name: str) -> Any:
    return runtime.get_current_script().get_parameter(name)


def in_batch(field_id: str, batch: int | None) -> list[search.Filter]:
    return [search.create_filter(field_id, "anyof", batch)] if batch else []


def waiting_lines() -> search.Search:
    filters = [search.create_filter(PROCESSED, "is", "F"), *in_batch(LINE_BATCH, parameter(ONLY_BATCH))]
    return search.create(LINE, filters, [VENDOR, NUMBER, DATE, TOTAL, ACCOUNT, AMOUNT])


def invoice_key(vendor: int | str, number: str) -> str:
    # Two suppliers may well use the same number.
    return f"{number}/{vendor}"


def key_of(line: MapContext) -> str:
    values = json.loads(line.value)["values"]
    return invoice_key(values[VENDOR]["value"], values[NUMBER])


def group_by_invoice(context: MapContext) -> None:
    context.write(key_of(context), context.value)


@dataclass(frozen=True)
class Invoice:
    vendor: str
    number: str
    date: date
    #: As the supplier states it, on every line.
    total: Decimal
    #: Account and amount, by the staged line's ID.
    lines: dict[int, tuple[str, Decimal]]


def invoice_of(context: ReduceContext) -> Invoice:
    rows = {int(row["id"]): row["values"] for row in map(json.loads, context.values)}
    lines = {line: (rows[line][ACCOUNT]["value"], Decimal(rows[line][AMOUNT])) for line in sorted(rows)}
    first = rows[min(rows)]
    month, day, year = map(int, first[DATE].split("/"))
    return Invoice(
        first[VENDOR]["value"], first[NUMBER], date(year, month, day), Decimal(first[TOTAL]), lines
    )


def build_bill(invoice: Invoice) -> record.Record:
    bill = record.create("vendorbill")
    bill.set_value("entity", invoice.vendor)
    bill.set_value("tranid", invoice.number)
    bill.set_value("trandate", invoice.date)
    for index, (account, amount) in enumerate(invoice.lines.values()):
        bill.set_sublist_value("expense", "account", index, account)
        bill.set_sublist_value("expense", "amount", index, amount)
    return bill


def has_bill(invoice: Invoice) -> bool:
    filters = [["entity", "anyof", invoice.vendor], "AND", ["tranid", "is", invoice.number]]
    return bool(search.create("vendorbill", filters).run().get_range(0, 1))


def mark_processed(invoice: Invoice) -> None:
    for line in invoice.lines:
        record.submit_fields(LINE, line, {PROCESSED: True})
