import json

from mocknetsuite.n import error, log, runtime, search, task
from mocknetsuite.n.types import (
    EntryPoints,
    InputContext,
    MapContext,
    ReduceContext,
    StageSummary,
    SuiteScriptError,
    Summary,
)
from orchestrator.flows.billing.scripts import common, owner, staging, starter


def get_input_data(context: InputContext) -> object:
    log.audit("Commit", "on" if common.parameter(common.COMMIT) else "off: this run is a preview")
    return common.waiting_lines()


def group_by_invoice(context: MapContext) -> None:
    keys = common.parameter(common.ONLY_KEYS)
    if not keys or common.key_of(context) in keys.splitlines():
        common.group_by_invoice(context)


def create_bill(context: ReduceContext) -> None:
    invoice = common.invoice_of(context)
    if not common.parameter(common.COMMIT):
        log.audit("Would bill", f"Invoice {invoice.number} of vendor {invoice.vendor}, {invoice.total:,.2f}")
        return
    # A restart runs the key again, and undoes nothing that the first attempt saved.
    if not (context.is_restarted and common.has_bill(invoice)):
        save_once(invoice)
    common.mark_processed(invoice)
    context.write(context.key, "billed")


def save_once(invoice: common.Invoice) -> None:
    # With a retryCount, a line that is restarted too often in map is skipped, and never gets here.
    if (found := sum(amount for _, amount in invoice.lines.values())) != invoice.total:
        raise error.create("INVOICE_INCOMPLETE", f"Its lines come to {found:,.2f} of {invoice.total:,.2f}.")
    bill = common.build_bill(invoice)
    # isRestarted is false in another task. The external ID holds whichever task gets there first.
    bill.set_value("externalid", f"bill-{invoice.vendor}-{invoice.number}")
    try:
        bill.save()
    except SuiteScriptError as refusal:
        if refusal.name != "DUP_RCRD":
            raise


def summarize(summary: Summary) -> None:
    if not common.parameter(common.COMMIT):
        owner.tell(summary, "Billing preview", preview=True)
    elif common.parameter(common.ONLY_KEYS):
        owner.tell(summary, "Billing retry")
        retry(summary, cut_short(summary.reduce_summary))
    else:
        owner.tell(summary)
        retry(summary, owner.failed_keys(summary.reduce_summary))


def cut_short(stage: StageSummary) -> list[str]:
    """The keys whose retries were used up by restarts. Nothing is known to be wrong with them."""
    last_errors = {each.key: json.loads(each.error)["name"] for each in stage.errors}
    return [key for key in owner.failed_keys(stage) if last_errors[key] == "SSS_APP_SERVER_RESTART"]


def invoice_of_line(line: str) -> str:
    values = search.lookup_fields(common.LINE, line, [common.VENDOR, common.NUMBER])
    return common.invoice_key(values[common.VENDOR][0]["value"], values[common.NUMBER])


def retry(summary: Summary, keys: list[str]) -> None:
    keys = list(dict.fromkeys([*keys, *map(invoice_of_line, cut_short(summary.map_summary))]))
    if not keys:
        return
    batch = common.parameter(common.ONLY_BATCH)
    params = {common.ONLY_KEYS: "\n".join(keys), common.ONLY_BATCH: batch, common.COMMIT: True}
    # This run's own deployment is busy until summarize ends.
    other = common.FIRST if runtime.get_current_script().deployment_id == common.RETRY else common.RETRY
    try:
        task.create(task.TaskType.MAP_REDUCE, common.CREATE_BILLS, other, params).submit()
    except SuiteScriptError as refusal:
        if refusal.name != "MAP_REDUCE_ALREADY_RUNNING":
            raise
        log.audit("Left for the next run", keys)


SCRIPTS = {
    staging.SCRIPT: staging.ENTRY_POINTS,
    starter.SCRIPT: starter.ENTRY_POINTS,
    common.CREATE_BILLS: EntryPoints(
        get_input_data=get_input_data,
        map=group_by_invoice,
        reduce=create_bill,
        summarize=summarize,
        retry_count=2,
    ),
}
