import json

from mocknetsuite.n import log, record
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, RecordContext, SuiteScriptError
from orchestrator.flows.approval.scripts import common


def on_action(context: RecordContext) -> None:
    source = context.new_record
    if not source.id or not common.needs_journal(source):
        return
    try:
        common.submit_journal_task(source)
    except SuiteScriptError as error:
        log.error(f"No journal task for {source.type} {source.id}", error.message)
        record.submit_fields(source.type, source.id, {common.JOURNAL_ERROR: error.message})


def get_input_data(context: InputContext) -> object:
    return common.requested()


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
