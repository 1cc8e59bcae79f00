import json

from mocknetsuite.n import log, record, search
from mocknetsuite.n.types import (
    EntryPoints,
    InputContext,
    MapContext,
    RecordContext,
    SuiteScriptError,
    Summary,
)
from orchestrator.flows.queue.scripts import common


def after_submit(context: RecordContext) -> None:
    if request := common.request_from(context):
        common.enqueue(request)
        wake_helper()


def wake_helper() -> None:
    try:
        common.submit_helper()
    except SuiteScriptError as error:
        # Waking only saves time: the helper's scheduled deployment finds whatever is left waiting.
        log.debug("The helper was not woken", error.message)


def get_input_data(context: InputContext) -> object:
    # A slow helper can name a request that another run has finished since.
    if not search.lookup_fields(common.QUEUE, common.queue_id(), "name"):
        return None
    return common.by_item(common.queued_request())


def update_item(context: MapContext) -> None:
    item = record.load("inventoryitem", context.key)
    # A request that runs again, even one put back days later, leaves newer ETAs alone.
    if (item.get_value(common.ITEM_PLACE) or 0) < common.queue_id():
        item.set_value(common.ITEM_PLACE, common.queue_id())
        common.save_eta(item, context.value)


def summarize(summary: Summary) -> None:
    queued = search.lookup_fields(common.QUEUE, common.queue_id(), [common.FAILURES, common.PARKED])
    if queued and not queued[common.PARKED]:
        if error := why_it_failed(summary):
            note_failure(int(queued[common.FAILURES] or 0) + 1, error)
        else:
            record.delete(common.QUEUE, common.queue_id())
    wake_helper()


def why_it_failed(summary: Summary) -> str | None:
    if summary.input_summary.error:
        return summary.input_summary.error
    # The errors list every attempt, even a restart that a key then got over.
    errors = {failure.key: failure.error for failure in summary.map_summary.errors}
    failed = (state.key for state in summary.map_summary.keys if state.completion_state == "FAILED")
    return next((errors[key] for key in failed), None)


def note_failure(failures: int, error: str) -> None:
    """The request stays at the head of the queue until its tries are spent."""
    parked = failures >= common.parameter(common.TRIES_PARAMETER)
    reason = "{name}: {message}".format_map(json.loads(error))
    values = {common.FAILURES: failures, common.ERROR: reason, common.PARKED: parked}
    record.submit_fields(common.QUEUE, common.queue_id(), values)
    log.error(f"Request {common.queue_id()} {'is parked' if parked else 'will be tried again'}", reason)


SCRIPTS = {
    common.USER_EVENT: EntryPoints(after_submit=after_submit),
    common.HELPER: EntryPoints(execute=lambda context: common.start_oldest()),
    common.UPDATE: EntryPoints(get_input_data=get_input_data, map=update_item, summarize=summarize),
}
