from mocknetsuite.n.types import EntryPoints, InputContext, ReduceContext, Summary
from orchestrator.flows.billing.scripts import common, owner, staging


def get_input_data(context: InputContext) -> object:
    return common.waiting_lines()


def create_bill(context: ReduceContext) -> None:
    invoice = common.invoice_of(context)
    # A restart runs the key again, and undoes nothing that the first attempt saved.
    if not (context.is_restarted and common.has_bill(invoice)):
        common.build_bill(invoice).save()
    common.mark_processed(invoice)
    context.write(context.key, "billed")


def summarize(summary: Summary) -> None:
    owner.tell(summary)


SCRIPTS = {
    staging.SCRIPT: staging.ENTRY_POINTS,
    common.CREATE_BILLS: EntryPoints(
        get_input_data=get_input_data,
        map=common.group_by_invoice,
        reduce=create_bill,
        summarize=summarize,
    ),
}
