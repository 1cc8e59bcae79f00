from mocknetsuite.n import log, record, runtime, search, task
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, SuiteScriptError, Summary
from orchestrator.flows.cleanup.scripts import common


def get_input_data(context: InputContext) -> object:
    # NetSuite runs a search that is returned, at no cost in units however many rows it has.
    return common.active_vendors()


def update(context: MapContext) -> None:
    # Read now, so that a key that runs again finds its own save.
    vendor = search.lookup_fields("vendor", context.key, ["email", common.REMIT_BY])
    if vendor and vendor[common.REMIT_BY] != (wanted := common.remit_by(vendor["email"])):
        record.submit_fields("vendor", context.key, {common.REMIT_BY: wanted})


def summarize(summary: Summary) -> None:
    failed = [state.key for state in summary.map_summary.keys if state.completion_state != "COMPLETE"]
    if summary.input_summary.error or failed:
        log.error("Some vendors were not reached", summary.input_summary.error or failed)
        if runtime.get_current_script().deployment_id != common.SECOND_PASS:
            submit_second_pass()


def submit_second_pass() -> None:
    """The input stage is never retried, and going over the vendors again saves none of them twice."""
    try:
        task.create(task.TaskType.MAP_REDUCE, common.MAP_REDUCE, common.SECOND_PASS).submit()
    except SuiteScriptError as error:
        if error.name != "MAP_REDUCE_ALREADY_RUNNING":
            raise


SCRIPTS = {
    common.MAP_REDUCE: EntryPoints(
        get_input_data=get_input_data, map=update, summarize=summarize, retry_count=3
    )
}
