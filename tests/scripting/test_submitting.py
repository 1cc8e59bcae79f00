from datetime import date

import pytest

from mocknetsuite.account.roles import Identity, Role
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import runtime, task
from mocknetsuite.scripting import steps
from mocknetsuite.scripting.models import Task
from mocknetsuite.scripting.session import Session, acting
from mocknetsuite.scripting.tasks import SUBMIT_PERMISSIONS, execute_now
from tests.support import map_reduce, prefer, refused, run, scheduled, submit

pytestmark = pytest.mark.usefixtures("account")


def idle_job(**settings):
    return map_reduce(
        get_input_data=lambda context: [1], map=lambda context: steps.stall(30), settings=settings
    )


def test_a_queued_task_holds_its_deployment_until_it_ends(account):
    deployment = idle_job(deployments=2)

    assert [submit(deployment).deployment.scriptid for _ in range(2)] == ["customdeploy_1", "customdeploy_2"]
    with refused("NO_DEPLOYMENTS_AVAILABLE", "No available idle Script Deployments"):
        submit(deployment)
    with refused("MAP_REDUCE_ALREADY_RUNNING", f"with Deployment {deployment.pk} is already running"):
        submit(deployment, named=True)

    account.run_until_quiet()
    assert submit(deployment).deployment == deployment


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"status": "SCHEDULED"}, "SCHEDULED"),
        ({"status": "TESTING"}, "TESTING"),
        ({"is_deployed": False}, "UNDEPLOYED"),
    ],
)
def test_only_a_deployed_and_unscheduled_deployment_runs_on_demand(settings, reason):
    deployment = idle_job(**settings)

    with refused("NO_DEPLOYMENTS_AVAILABLE"):
        submit(deployment)
    for attempt in (lambda: submit(deployment, named=True), lambda: execute_now(deployment)):
        with refused("FAILED_TO_SUBMIT_JOB_REQUEST_1", reason):
            attempt()


def test_a_busy_scheduled_script_says_whether_it_is_queued_or_running(account):
    deployment = scheduled(lambda context: steps.stall(60))
    submit(deployment)

    with refused("FAILED_TO_SUBMIT_JOB_REQUEST_1", "INQUEUE"):
        submit(deployment)
    account.sleep(10)
    with refused("FAILED_TO_SUBMIT_JOB_REQUEST_1", "INPROGRESS"):
        submit(deployment)


def test_ids_are_checked_only_at_submit():
    unknown, unnamed = task.create("MAP_REDUCE", "customscript_none"), task.create("MAP_REDUCE")

    with refused("INVALID_ID", "customscript_none"):
        unknown.submit()
    with refused("SSS_MISSING_REQD_ARGUMENT", "scriptId"):
        unnamed.submit()
    with refused("NOT_SIMULATED", "CSV_IMPORT"):
        task.create("CSV_IMPORT")
    unnamed.script_id = idle_job().script_id
    assert unnamed.submit().startswith("MAPREDUCETASK_02")


def test_a_scheduled_script_that_submits_itself_runs_again_when_it_ends(account):
    seen = []

    def execute(context):
        round_number = runtime.get_current_script().get_parameter("custscript_round")
        if round_number < 3:
            again = task.create(
                "SCHEDULED_SCRIPT", "customscript_scheduled", params={"custscript_round": round_number + 1}
            )
            seen.append((round_number, again.submit()))

    run(
        account,
        scheduled(
            execute, declares=[{"id": "custscript_round", "label": "", "type": "INTEGER", "default": 1}]
        ),
    )

    assert seen == [(1, None), (2, None)]
    assert Task.objects.filter(status="COMPLETE").count() == 3


@pytest.mark.parametrize(
    ("deferred", "outcome", "runs"), [(False, "NO_DEPLOYMENTS_AVAILABLE", 1), (True, None, 2)]
)
def test_a_map_reduce_that_submits_itself_is_refused_unless_the_account_defers(
    account, deferred, outcome, runs
):
    prefer(defer_own_submit=deferred)
    seen = []

    def summarize(summary):
        if not seen:
            try:
                seen.append(task.create("MAP_REDUCE", "customscript_job").submit())
            except SuiteScriptError as error:
                seen.append(error.name)

    run(account, map_reduce(get_input_data=lambda context: [], map=print, summarize=summarize))

    assert (seen, Task.objects.count()) == ([outcome], runs)


def test_parameters_take_their_declared_types_and_a_tasks_own_values_come_first(account):
    kinds = {"count": "INTEGER", "flag": "CHECKBOX", "day": "DATE", "json": "TEXTAREA", "unset": "TEXT"}
    seen = {}

    def execute(context):
        seen.update(
            {
                name: runtime.get_current_script().get_parameter(f"custscript_{name}")
                for name in [*kinds, "other"]
            }
        )

    deployment = scheduled(
        execute,
        declares=[{"id": f"custscript_{name}", "label": name, "type": kind} for name, kind in kinds.items()],
        parameters={"custscript_count": 1, "custscript_day": "2027-03-01"},
    )
    run(account, deployment, custscript_count="7", custscript_json=[1], custscript_other="ignored")

    assert seen == {
        "count": 7,
        "flag": False,
        "day": date(2027, 3, 1),
        "json": "[1]",
        "unset": None,
        "other": None,
    }


def test_a_task_runs_as_its_caller_and_save_and_execute_as_the_system(account):
    seen = []
    deployment = scheduled(
        lambda context: seen.append(
            (context.type, runtime.get_current_user().id, runtime.get_current_user().role)
        )
    )
    role = Role.objects.create(pk=1001, scriptid="customrole_clerk")

    with acting(Session("clerk", Identity(7, "Clerk", role.pk))):
        with refused("INSUFFICIENT_PERMISSION"):
            submit(deployment)
        role.permissions = dict.fromkeys(SUBMIT_PERMISSIONS, 4)
        role.save()
        run(account, deployment)
    execute_now(deployment)
    account.run_until_quiet()

    assert seen == [("ondemand", 7, 1001), ("userinterface", -4, 3)]


def test_check_status_follows_a_task(account):
    task_id = submit(idle_job()).taskid
    seen = []
    for seconds in (0, 15, 100):
        if seconds:
            account.sleep(seconds)
        status = task.check_status(task_id)
        seen.append((status.status, status.stage))

    assert seen == [("PENDING", None), ("PROCESSING", "MAP"), ("COMPLETE", None)]
    with refused("INVALID_TASK_TYPE"):
        task.check_status(task_id[:-1] + "x")


def test_a_map_reduces_status_counts_its_pairs(account):
    def slow(context):
        steps.stall(30)
        context.write("k", "vv")

    job = map_reduce(get_input_data=lambda context: ["a"] * 4, map=slow, settings={"concurrency_limit": 1})
    status = task.check_status(submit(job).taskid)
    account.sleep(45)

    assert (
        status.get_total_map_count(),
        status.get_pending_map_count(),
        status.get_percentage_completed(),
    ) == (4, 3, 25)
    assert (status.get_total_output_count(), status.get_pending_reduce_count()) == (1, 0)
    assert (status.get_pending_map_size(), status.get_current_total_size()) == (3 * 2, 3 * 2 + 3)
