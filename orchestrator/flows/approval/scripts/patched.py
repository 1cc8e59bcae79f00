import json

from mocknetsuite.n import log, record, search
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, RecordContext, SuiteScriptError
from orchestrator.flows.approval.scripts import common


def on_action(context: RecordContext) -> None:
    source = context.new_record
    if not source.id or not common.needs_journal(source):
        return
    try:
        common.submit_journal_task(source)
    except SuiteScriptError as error:
        # The approval has not committed yet, and saving the report here would make it stale.
        if error.name == "NO_DEPLOYMENTS_AVAILABLE" and source.type == "expensereport":
            log.audit("Left for the sweep", f"{source.type} {source.id}")
            return
        log.error(f"No journal task for {source.type} {source.id}", error.message)
        if source.type == "vendorbill":
            record.submit_fields(source.type, source.id, {common.JOURNAL_ERROR: error.message})


def get_input_data(context: InputContext) -> object:
    if not (requested := common.requested()):
        return sweep()
    # A sweep may have got there while this task waited.
    return {
        source_id: row
        for source_id, row in requested.items()
        if not search.lookup_fields(row["recordType"], source_id, [common.JOURNAL_CREATED])[
            common.JOURNAL_CREATED
        ]
    }


def sweep() -> object:
    waiting = search.create(
        "expensereport",
        filters=[
            [["mainline", "is", "F"], "AND", [common.LINE_PATH, "noneof", "@NONE@"]],
            "AND",
            ["approvalstatus", "anyof", common.APPROVED],
            "AND",
            [[common.JOURNAL_CREATED, "is", "F"], "AND", [common.JOURNAL_ERROR, "isempty", ""]],
            "AND",
            [common.APPROVED_DATE, "onorbefore", f"minutesago{common.parameter(common.SWEEP_GRACE)}"],
            "AND",
            [common.APPROVED_DATE, "onorafter", f"daysago{common.parameter(common.SWEEP_DAYS)}"],
        ],
        columns=[search.create_column(common.APPROVED_DATE, sort=search.Sort.ASC)],
    )
    reports: dict[str, object] = {}

    def take(row: search.Result) -> bool:
        # A report comes once for each of its intercompany lines.
        reports[row.id] = {"recordType": row.record_type}
        return bool(len(reports) < common.parameter(common.SWEEP_LIMIT))

    def leave_out(row: search.Result) -> bool:
        reports.pop(row.get_value(common.JOURNAL_SOURCE), None)
        return True

    waiting.run().each(take)
    if reports:
        filters = [[common.JOURNAL_SOURCE, "anyof", list(reports)]]
        search.create("advintercompanyjournalentry", filters, [common.JOURNAL_SOURCE]).run().each(leave_out)
    return reports


def create_journal(context: MapContext) -> None:
    source = record.load(json.loads(context.value)["recordType"], context.key)
    try:
        journal_id = common.build_journal(source).save()
    except SuiteScriptError as error:
        log.error(f"No journal for {source.type} {source.id}", error.message)
        record.submit_fields(source.type, context.key, {common.JOURNAL_ERROR: error.message})
        return
    record.submit_fields(source.type, context.key, {common.JOURNAL_CREATED: True})
    log.audit("Journal created", f"Journal {journal_id} for {source.type} {source.id}")


SCRIPTS = {
    common.ACTION: EntryPoints(on_action=on_action),
    common.CREATE_JOURNAL: EntryPoints(get_input_data=get_input_data, map=create_journal),
}
