from datetime import timedelta

import pytest

from mocknetsuite.errors import InputError
from mocknetsuite.n import runtime
from mocknetsuite.scripting import steps
from mocknetsuite.scripting.models import Priority, Task
from orchestrator.drivers.simulated import NeverSettled
from orchestrator.engine import pool
from orchestrator.engine.models import Job
from tests.support import map_reduce, prefer, run, scheduled, submit


class Crowd:
    """Counts how many calls are under way at once."""

    def __init__(self):
        self.now = self.most = 0

    def __call__(self, context):
        self.now += 1
        self.most = max(self.most, self.now)
        steps.stall(20)
        self.now -= 1


def noting(order, name):
    return lambda context: order.append(name)


@pytest.mark.parametrize("processors", [2, 5, 15])
def test_no_more_jobs_run_than_there_are_processors(account, processors):
    prefer(processors=processors)
    crowd = Crowd()
    deployment = scheduled(crowd, deployments=20)
    for _ in range(20):
        submit(deployment)
    account.run_until_quiet()

    assert crowd.most == processors
    assert Task.objects.filter(status="COMPLETE").count() == 20


@pytest.mark.parametrize(("limit", "most"), [(1, 1), (3, 3), (None, 5), (9, 5)])
def test_the_concurrency_limit_caps_one_tasks_jobs(account, limit, most):
    prefer(processors=5)
    crowd = Crowd()

    run(
        account,
        map_reduce(get_input_data=lambda context: [0] * 20, map=crowd, settings={"concurrency_limit": limit}),
    )

    assert crowd.most == most


def test_jobs_are_taken_by_priority_and_then_in_the_order_submitted(account):
    prefer(processors=1)
    order = []
    for name, priority in [("low", Priority.LOW), ("first", 2), ("second", 2), ("high", Priority.HIGH)]:
        submit(scheduled(noting(order, name), name, priority=priority))
    account.run_until_quiet()

    assert order == ["high", "first", "second", "low"]


@pytest.mark.parametrize(
    ("at_once", "expected"), [(True, ["input", "map", "other"]), (False, ["input", "other", "map"])]
)
def test_submitting_all_stages_at_once_keeps_the_tasks_place_in_line(account, at_once, expected):
    prefer(processors=1)
    order = []
    job = map_reduce(
        get_input_data=lambda context: [order.append("input")],
        map=noting(order, "map"),
        settings={"submit_all_stages": at_once},
    )
    submit(job)
    account.sleep(1)
    run(account, scheduled(noting(order, "other")))

    assert order == expected


def test_a_job_still_waiting_when_the_pairs_run_out_is_cancelled(account):
    prefer(processors=1)

    task = run(account, map_reduce(get_input_data=lambda context: [1, 2], map=lambda context: None))

    assert [job.status for job in task.jobs.filter(stage="MAP").order_by("id")] == ["COMPLETE", "CANCELED"]


def test_only_a_pending_task_can_be_cancelled(account):
    prefer(processors=1)
    order = []
    running, waiting = (submit(scheduled(noting(order, name), name)) for name in ("running", "waiting"))
    account.sleep(1)

    pool.cancel(waiting)
    with pytest.raises(InputError, match="only a pending task"):
        pool.cancel(running)
    account.run_until_quiet()

    assert order == ["running"]
    assert (waiting.status, waiting.error) == ("FAILED", "Cancelled")


def test_clearing_deployed_lets_a_running_task_finish_and_starts_nothing_new(account):
    prefer(processors=1)
    mapped = []
    deployment = map_reduce(
        get_input_data=lambda context: [1],
        map=lambda context: mapped.append(runtime.get_current_script().deployment_id),
        settings={"deployments": 2},
    )
    submit(deployment), submit(deployment)
    account.sleep(1)
    for each in deployment.script.deployments.all():
        each.is_deployed = False
        each.save()
    account.run_until_quiet()

    assert mapped == ["customdeploy_1"]
    assert list(Task.objects.order_by("id").values_list("status", flat=True)) == ["COMPLETE", "FAILED"]


def test_a_script_without_its_entry_points_fails_its_task(account):
    task = run(account, map_reduce(get_input_data=lambda context: []))

    assert (task.status, Job.objects.get().status) == ("FAILED", "FAILED")
    assert "getInputData, and map or reduce" in task.error


def test_an_account_that_never_settles_is_stopped_at_its_cap(account):
    account.max_steps = 500
    deployment = scheduled(lambda context: submit(deployment))
    submit(deployment)

    with pytest.raises(NeverSettled):
        account.run_until(account.now() + timedelta(days=30))


def test_whatever_ends_a_simulated_job_reaches_the_driver(account):
    def execute(context):
        raise SystemExit

    with pytest.raises(SystemExit):
        run(account, scheduled(execute))
