"""The hardened variant's front door: a scheduled script that starts the run once staging is over."""

from mocknetsuite.n import error, log, runtime, search, task
from mocknetsuite.n.types import EntryPoints, ScheduledContext, SuiteScriptError
from orchestrator.flows.billing.scripts import common

SCRIPT, DEPLOYMENT = "customscript_start_billing", "customdeploy_start_billing"
BATCH = "custscript_start_batch"
COMMIT = "custscript_start_commit"
ROUNDS_LEFT = "custscript_start_rounds"


def execute(context: ScheduledContext) -> None:
    batch, commit, rounds = map(common.parameter, (BATCH, COMMIT, ROUNDS_LEFT))
    if not (reason := reason_to_wait(batch)):
        start_run(batch, commit, again=context.type == "aborted")
    elif rounds and rounds > 1:
        log.debug("Waiting for staging", reason)
        # A script cannot sleep, so it goes to the back of the line.
        params = {BATCH: batch, COMMIT: commit, ROUNDS_LEFT: rounds - 1}
        own = runtime.get_current_script().deployment_id
        task.create(task.TaskType.SCHEDULED_SCRIPT, SCRIPT, own, params).submit()
    else:
        raise error.create("STAGING_NOT_FINISHED", f"Billing was not started. {reason}")


def reason_to_wait(batch: int | None) -> str:
    columns = [common.BATCH_TASK, common.BATCH_ROWS]
    batches = (
        search.create(common.BATCH, common.in_batch("internalid", batch), columns).run().get_range(0, 1000)
    )
    for task_id in filter(None, (each.get_value(common.BATCH_TASK) for each in batches)):
        if (status := task.check_status(task_id).status) != "COMPLETE":
            return f"The staging task is {status.lower()}."
    # That task reads Complete even if it lost rows.
    sent = sum(int(each.get_value(common.BATCH_ROWS)) for each in batches)
    staged = search.create(common.LINE, common.in_batch(common.LINE_BATCH, batch)).run_paged().count
    return "" if staged == sent else f"{sent:,} rows were sent, and {staged:,} are staged."


def start_run(batch: int | None, commit: bool, *, again: bool) -> None:
    # Submitted from here, the run has its caller's role. Save and Execute would make it an administrator.
    params = {common.ONLY_BATCH: batch, common.COMMIT: commit}
    try:
        task.create(task.TaskType.MAP_REDUCE, common.CREATE_BILLS, common.FIRST, params).submit()
    except SuiteScriptError as refusal:
        if not (again and refusal.name == "MAP_REDUCE_ALREADY_RUNNING"):
            raise


ENTRY_POINTS = EntryPoints(execute=execute)
