import json

from mocknetsuite.n import log, record, search
from mocknetsuite.n.types import EntryPoints, InputContext, RecordContext, ReduceContext, SuiteScriptError
from orchestrator.flows.approval.scripts import common


def on_action(context: RecordContext) -> None:
    source = context.new_record
    if not source.id or not common.needs_journal(source):
        return
    try:
        common.submit_journal_task(source)
    except SuiteScriptError as error:
        # The approval has not committed yet, and saving the report here would make it stale.
        if error.name == "NO_DEPLOYMENTS_AVAILABLE":
            log.audit("Left for the sweep", f"{source.type} {source.id}")
            return
        log.error(f"No journal task for {source.type} {source.id}", error.message)


def get_input_data(context: InputContext) -> object:
    return common.requested() or sweep()


def sweep() -> object:
    # Returned and not run, so no cap on rows applies. Reduce gets each report once, with all its lines.
    return search.create(
        "transaction",
        filters=[
            ["type", "anyof", ["ExpRept", "VendBill"]],
            "AND",
            [["mainline", "is", "F"], "AND", [common.LINE_PATH, "noneof", "@NONE@"]],
            "AND",
            ["approvalstatus", "anyof", common.APPROVED],
            "AND",
            [[common.JOURNAL_CREATED, "is", "F"], "AND", [common.JOURNAL_ERROR, "isempty", ""]],
            "AND",
            [common.APPROVED_DATE, "onorbefore", f"minutesago{common.parameter(common.SWEEP_GRACE)}"],
        ],
        columns=[search.create_column(common.APPROVED_DATE, sort=search.Sort.ASC)],
    )


def create_journal(context: ReduceContext) -> None:
    source = record.load(json.loads(context.values[0])["recordType"], context.key)
    # Writing to a report whose approval is slow to commit would undo it. The sweep comes back for it.
    if source.get_value("approvalstatus") != common.APPROVED or not common.needs_journal(source):
        return
    try:
        journal = common.build_journal(source)
        # NetSuite itself now refuses a second journal, whichever run gets there first.
        journal.set_value("externalid", f"ic-journal-{source.id}")
        log.audit("Journal created", f"Journal {journal.save()} for {source.type} {source.id}")
    except SuiteScriptError as error:
        if error.name != "DUP_RCRD":
            log.error(f"No journal for {source.type} {source.id}", error.message)
            record.submit_fields(source.type, context.key, {common.JOURNAL_ERROR: error.message})
            return
    # If this fails or never runs, the sweep meets the duplicate error and repairs the flag.
    record.submit_fields(source.type, context.key, {common.JOURNAL_CREATED: True})


SCRIPTS = {
    common.ACTION: EntryPoints(on_action=on_action),
    common.CREATE_JOURNAL: EntryPoints(get_input_data=get_input_data, reduce=create_journal),
}
