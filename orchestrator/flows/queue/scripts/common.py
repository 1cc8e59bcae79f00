"""What the variants do the same way."""

import json
from datetime import date
from typing import Any, TypedDict

from mocknetsuite.n import log, record, runtime, search, task
from mocknetsuite.n.types import RecordContext, SuiteScriptError

USER_EVENT = "customscript_updateeta_ue"
HELPER = "customscript_updateeta_helper"
UPDATE = "customscript_updateeta_mr"

ITEM_ETA = "custitem_eta"
ITEM_REQUEST = "custitem_eta_request"
ITEM_PLACE = "custitem_eta_place"

QUEUE = "customrecord_updateeta_queue"
ORDER = "custrecord_updateeta_order"
ETA = "custrecord_updateeta_eta"
ITEMS = "custrecord_updateeta_items"
FAILURES = "custrecord_updateeta_failures"
PARKED = "custrecord_updateeta_parked"
ERROR = "custrecord_updateeta_error"

REQUEST_PARAMETER = "custscript_updateeta_request"
QUEUE_PARAMETER = "custscript_updateeta_queue_id"
TRIES_PARAMETER = "custscript_updateeta_tries"


class Request(TypedDict):
    """Asks for an order's due date to become the ETA of its items."""

    id: str
    order: int
    eta: str
    items: list[int]


def parameter(name: str) -> Any:
    return runtime.get_current_script().get_parameter(name)


def request_id(order_number: str, eta: str) -> str:
    return f"{order_number[:200]} due {eta}"


def request_from(context: RecordContext) -> Request | None:
    order = context.new_record
    if context.type == "delete" or order.id is None:
        return None
    order_id = order.id
    if context.type == "xedit":  # an inline edit shows only the fields that it set
        order = record.load(order.type, order_id)
    if not (due := order.get_value("duedate")):
        return None
    lines = range(order.get_line_count("item"))
    return Request(
        id=request_id(order.get_value("tranid"), due.isoformat()),
        order=order_id,
        eta=due.isoformat(),
        items=sorted({int(order.get_sublist_value("item", "item", line)) for line in lines}),
    )


def by_item(request: Request) -> dict[str, object]:
    """The Map/Reduce's input."""
    return {str(item): {"id": request["id"], "eta": request["eta"]} for item in request["items"]}


def save_eta(item: record.Record, value: str) -> None:
    request = json.loads(value)
    item.set_value(ITEM_ETA, date.fromisoformat(request["eta"]))
    item.set_value(ITEM_REQUEST, request["id"])
    item.save()


def enqueue(request: Request) -> None:
    queued = record.create(QUEUE)
    queued.set_value("name", request["id"])
    queued.set_value(ORDER, request["order"])
    queued.set_value(ETA, date.fromisoformat(request["eta"]))
    queued.set_value(ITEMS, json.dumps(request["items"]))
    queued.save()


def queue_id() -> int:
    """The queue record that this run was submitted for."""
    return int(parameter(QUEUE_PARAMETER) or 0)


def queued_request() -> Request:
    queued = record.load(QUEUE, queue_id())
    return Request(
        id=queued.get_value("name"),
        order=int(queued.get_value(ORDER)),
        eta=queued.get_value(ETA).isoformat(),
        items=json.loads(queued.get_value(ITEMS)),
    )


def submit_helper() -> None:
    task.create(task.TaskType.SCHEDULED_SCRIPT, script_id=HELPER).submit()


def submit_update(params: dict[str, object]) -> None:
    try:
        task.create(task.TaskType.MAP_REDUCE, script_id=UPDATE, params=params).submit()
    except SuiteScriptError as error:
        if error.name != "NO_DEPLOYMENTS_AVAILABLE":
            raise
        log.debug("Already running", params)


def start_oldest() -> None:
    oldest_first = search.create_column("internalid", sort=search.Sort.ASC)
    for row in search.create(QUEUE, [[PARKED, "is", "F"]], [oldest_first]).run().get_range(0, 1):
        submit_update({QUEUE_PARAMETER: row.id})
