"""What the variants share: the page, the batches, and the scripts around the job."""

import json
from collections.abc import Sequence
from typing import Any

from mocknetsuite.n import log, query, record, runtime, search, task
from mocknetsuite.n.types import (
    InputContext,
    MapContext,
    ScheduledContext,
    ServerRequest,
    SuiteletContext,
    SuiteScriptError,
    Summary,
)
from mocknetsuite.n.ui.server_widget import FieldType, Form, MessageType, SublistType, create_form

SUITELET, SUITELET_DEPLOYMENT = "customscript_picking_list", "customdeploy_picking_list"
JOB, JOB_DEPLOYMENT = "customscript_pick_orders_mr", "customdeploy_pick_orders"
STARTER = "customscript_picking_starter"
WINDOW = "custscript_picking_window_minutes"

BATCH = "customrecord_pick_batch"
BATCH_STATUS = "custrecord_batch_status"
BATCH_ORDERS = "custrecord_batch_orders"
BATCH_PICKER = "custrecord_batch_picker"
PENDING, PROCESSING, DONE, FAILED = "PENDING", "PROCESSING", "DONE", "FAILED"

TICKET = "customrecord_pick_ticket"
TICKET_ORDER = "custrecord_ticket_order"
TICKET_BATCH = "custrecord_ticket_batch"

OPEN = "B"
QUEUED = "custbody_example_queued"
CLAIMED_BY = "custbody_pick_batch"
CLAIMED_AT = "custbody_pick_claimed_at"

START_AT, LIST = "custpage_start_at", "custpage_orders"
PICK, ORDER_ID, NUMBER = "custpage_pick", "custpage_id", "custpage_number"
PAGE_SIZE = 100
# A claim costs 31 units at most, and a Suitelet has 1,000.
BATCH_SIZE = 25

_COLUMNS = {
    NUMBER: ("t.tranid", "Order", FieldType.TEXT),
    "custpage_date": ("t.trandate", "Date", FieldType.DATE),
    "custpage_customer": ("BUILTIN.DF(t.entity)", "Customer", FieldType.TEXT),
    "custpage_memo": ("t.memo", "Memo", FieldType.TEXT),
    ORDER_ID: ("t.id", "Internal ID", FieldType.INTEGER),
}


def new_form() -> Form:
    form = create_form("Pick Orders")
    form.add_submit_button("Submit")
    return form


def ticked(request: ServerRequest) -> dict[str, str]:
    """The number of each ticked order, by its internal ID."""

    def cell(name: str, line: int) -> str:
        return request.get_sublist_value(LIST, name, line) or ""

    lines = range(request.get_line_count(LIST))
    return {cell(ORDER_ID, line): cell(NUMBER, line) for line in lines if cell(PICK, line) == "T"}


def window_minutes() -> int:
    return max(int(runtime.get_current_script().get_parameter(WINDOW) or 0), 1)


def minutes_ago(minutes: int) -> str:
    # SuiteQL has no INTERVAL, and counts in days: 30 minutes are 1/48.
    return f"CURRENT_TIMESTAMP - (1/{24 * 60 / minutes:.12g})"


def open_orders(available: str = "") -> str:
    """The list's FROM and WHERE. Its one parameter is the internal ID to start at."""
    where = f"t.type = 'SalesOrd' AND t.status = 'SalesOrd:{OPEN}' AND t.id >= ?"
    return f"FROM transaction t WHERE {where}" + (f" AND ({available})" if available else "")


def show_list(context: SuiteletContext, form: Form, available: str = "") -> None:
    typed = context.request.parameters.get(START_AT, "").strip()
    start = int(typed) if typed.isdecimal() and len(typed) <= 15 else 0
    selected = ", ".join(f"{column} AS {name}" for name, (column, _, _) in _COLUMNS.items())
    sql = f"SELECT {selected} {open_orders(available)} ORDER BY t.id FETCH FIRST {PAGE_SIZE + 1} ROWS ONLY"
    orders = query.run_suiteql(sql, [start]).as_mapped_results()
    form.add_field(START_AT, FieldType.INTEGER, "Start at Internal ID").default_value = start or ""
    more = f" (more from internal ID {orders.pop()[ORDER_ID]})" if len(orders) > PAGE_SIZE else ""
    _add_orders(form, f"Open orders: {len(orders)}{more}", orders)
    context.response.write_page(form)


def _add_orders(form: Form, label: str, orders: list[dict[str, Any]]) -> None:
    sublist = form.add_sublist(LIST, SublistType.LIST, label)
    sublist.add_mark_all_buttons()
    sublist.add_field(PICK, FieldType.CHECKBOX, "Pick")
    for name, (_, heading, kind) in _COLUMNS.items():
        sublist.add_field(name, kind, heading)
    for line, order in enumerate(orders):
        for name, value in order.items():
            if value is not None:
                sublist.set_sublist_value(name, line, value)


def save_batch(orders: Sequence[str] = ()) -> int:
    batch = record.create(BATCH)
    batch.set_value(BATCH_PICKER, runtime.get_current_user().name)
    if orders:
        batch.set_value(BATCH_ORDERS, json.dumps(orders))
    return batch.save()


def hand_over(form: Form, batch: int, orders: dict[str, str]) -> None:
    _start_job()
    form.add_page_init_message(
        MessageType.CONFIRMATION, f"Batch {batch} is yours:", ", ".join(orders.values())
    )


def _start_job() -> None:
    try:
        task.create(task.TaskType.MAP_REDUCE, JOB, JOB_DEPLOYMENT).submit()
    except SuiteScriptError as error:
        if error.name != "MAP_REDUCE_ALREADY_RUNNING":
            raise
        log.audit("The job is busy", "Pending batches wait for the starter.")


def start_if_waiting(context: ScheduledContext) -> None:
    if _batches([PENDING]):
        _start_job()


def _batches(statuses: list[str]) -> list[list[Any]]:
    sql = f"""
        SELECT id, {BATCH_ORDERS} FROM {BATCH}
        WHERE {BATCH_STATUS} IN ({", ".join("?" * len(statuses))}) AND {BATCH_ORDERS} IS NOT NULL
        ORDER BY id"""
    return [row.values for row in query.run_suiteql(sql, statuses).results]


def take_batches(*statuses: str) -> dict[str, str]:
    """A key for each order of each batch, such as "7:1042"."""
    keys = {}
    for batch, orders in _batches(list(statuses)):
        record.submit_fields(BATCH, batch, {BATCH_STATUS: PROCESSING})
        keys.update({f"{batch}:{order}": order for order in json.loads(orders)})
    return keys


def take_pending_batches(context: InputContext) -> object:
    return take_batches(PENDING)


def batch_and_order(context: MapContext) -> tuple[str, str]:
    return _batch_of(context.key), context.value


def _batch_of(key: str) -> str:
    return key.partition(":")[0]


def new_ticket(batch: int | str, order: int | str) -> record.Record:
    number = search.lookup_fields("salesorder", order, ["tranid"]).get("tranid")
    ticket = record.create(TICKET)
    ticket.set_value("name", f"Pick ticket for {number}")
    ticket.set_value(TICKET_ORDER, order)
    ticket.set_value(TICKET_BATCH, batch)
    return ticket


def new_fulfillment(order: int | str) -> record.Record:
    return record.transform("salesorder", order, "itemfulfillment")


def summarize(summary: Summary) -> None:
    outcomes: dict[str, str] = {}
    for key, _, state in summary.map_summary.keys:
        batch = _batch_of(key)
        outcomes[batch] = outcomes.get(batch, DONE) if state == "COMPLETE" else FAILED
    for batch, status in outcomes.items():
        record.submit_fields(BATCH, batch, {BATCH_STATUS: status})
    # The job's own deployment is busy until this returns, so the starter submits the next run.
    try:
        task.create(task.TaskType.SCHEDULED_SCRIPT, STARTER).submit()
    except SuiteScriptError as error:
        if error.name != "FAILED_TO_SUBMIT_JOB_REQUEST_1":
            raise
        log.audit("The starter is awake already", error.message)
