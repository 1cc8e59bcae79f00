from mocknetsuite.n import log
from mocknetsuite.n.types import EntryPoints, InputContext, ReduceContext, Summary
from orchestrator.flows.billing.scripts import common, staging


def get_input_data(context: InputContext) -> object:
    return common.waiting_lines()


def create_bill(context: ReduceContext) -> None:
    invoice = common.invoice_of(context)
    common.build_bill(invoice).save()
    common.mark_processed(invoice)


def summarize(summary: Summary) -> None:
    log.audit("done")


SCRIPTS = {
    staging.SCRIPT: staging.ENTRY_POINTS,
    common.CREATE_BILLS: EntryPoints(
        get_input_data=get_input_data,
        map=common.group_by_invoice,
        reduce=create_bill,
        summarize=summarize,
    ),
}
