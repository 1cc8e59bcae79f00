from mocknetsuite.n import record, search
from mocknetsuite.n.types import EntryPoints, ScheduledContext
from orchestrator.flows.cleanup.scripts import common


def execute(context: ScheduledContext) -> None:
    def update(row: search.Result) -> bool:
        vendor = record.load("vendor", row.id)
        vendor.set_value(common.REMIT_BY, common.remit_by(vendor.get_value("email")))
        vendor.save()
        return True

    common.active_vendors().run().each(update)


SCRIPTS = {common.SCHEDULED: EntryPoints(execute=execute)}
