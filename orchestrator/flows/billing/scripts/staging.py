"""The other job, which copies a batch's feed into staged lines, one row at a time."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from mocknetsuite.n import record
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, SuiteScriptError
from orchestrator.flows.billing.scripts import common

SCRIPT = "customscript_stage_invoices"
BATCH = "custscript_stage_batch"


class Row(NamedTuple):
    """A line of an invoice, as the feed has it."""

    vendor: int
    number: str
    date: str
    total: str
    line: int
    account: int
    amount: str


def feed(rows: Sequence[Row]) -> str:
    return json.dumps(rows, separators=(",", ":"))


def line_values(batch: int, row: Row) -> dict[str, Any]:
    return {
        "name": f"Invoice {row.number}, line {row.line}",
        "externalid": f"staged-{row.vendor}-{row.number}-{row.line}",
        common.LINE_BATCH: batch,
        common.VENDOR: row.vendor,
        common.NUMBER: row.number,
        common.DATE: date.fromisoformat(row.date),
        common.TOTAL: row.total,
        common.ACCOUNT: row.account,
        common.AMOUNT: row.amount,
    }


def get_input_data(context: InputContext) -> object:
    batch = record.load(common.BATCH, common.parameter(BATCH))
    return json.loads(batch.get_value(common.BATCH_FEED) or "[]")


def stage_line(context: MapContext) -> None:
    line = record.create(common.LINE)
    for field_id, value in line_values(common.parameter(BATCH), Row(*json.loads(context.value))).items():
        line.set_value(field_id, value)
    try:
        line.save()
    except SuiteScriptError as error:
        if error.name != "DUP_CSTM_RCRD_ENTRY":
            raise


ENTRY_POINTS = EntryPoints(get_input_data=get_input_data, map=stage_line)
