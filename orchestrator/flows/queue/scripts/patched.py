from mocknetsuite.n import record
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, RecordContext, Summary
from orchestrator.flows.queue.scripts import common


def after_submit(context: RecordContext) -> None:
    if request := common.request_from(context):
        common.enqueue(request)
        common.submit_helper()


def get_input_data(context: InputContext) -> object:
    return common.by_item(common.queued_request())


def update_item(context: MapContext) -> None:
    item = record.load("inventoryitem", context.key)
    common.save_eta(item, context.value)


def summarize(summary: Summary) -> None:
    record.delete(common.QUEUE, common.queue_id())
    common.submit_helper()


SCRIPTS = {
    common.USER_EVENT: EntryPoints(after_submit=after_submit),
    common.HELPER: EntryPoints(execute=lambda context: common.start_oldest()),
    common.UPDATE: EntryPoints(get_input_data=get_input_data, map=update_item, summarize=summarize),
}
