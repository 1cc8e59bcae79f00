from mocknetsuite.n import record, search
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext
from orchestrator.flows.cleanup.scripts import common


def get_input_data(context: InputContext) -> object:
    wanted = {}

    def look_up(row: search.Result) -> bool:
        vendor = record.load("vendor", row.id)
        wanted[row.id] = common.remit_by(vendor.get_value("email"))
        return True

    common.active_vendors().run().each(look_up)
    return wanted


def update(context: MapContext) -> None:
    record.submit_fields("vendor", context.key, {common.REMIT_BY: context.value})


SCRIPTS = {common.MAP_REDUCE: EntryPoints(get_input_data=get_input_data, map=update)}
