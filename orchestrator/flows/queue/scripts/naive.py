import json

from mocknetsuite.n import record
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, RecordContext
from orchestrator.flows.queue.scripts import common


def after_submit(context: RecordContext) -> None:
    if request := common.request_from(context):
        common.submit_update({common.REQUEST_PARAMETER: request})


def get_input_data(context: InputContext) -> object:
    return common.by_item(json.loads(common.parameter(common.REQUEST_PARAMETER)))


def update_item(context: MapContext) -> None:
    item = record.load("inventoryitem", context.key)
    common.save_eta(item, context.value)


SCRIPTS = {
    common.USER_EVENT: EntryPoints(after_submit=after_submit),
    common.UPDATE: EntryPoints(get_input_data=get_input_data, map=update_item),
}
