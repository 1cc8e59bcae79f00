"""The engine's promises, under random restarts, failures, yields and buffers."""

import json
from collections import Counter
from contextlib import suppress
from itertools import accumulate

from hypothesis import given, settings
from hypothesis import strategies as st

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.opening import open_account
from mocknetsuite.scripting import session, steps
from mocknetsuite.scripting.models import Task
from mocknetsuite.scripting.session import Session, acting
from orchestrator.drivers.simulated import Simulation
from orchestrator.engine import faults
from orchestrator.engine.models import Fault, Job
from orchestrator.rehearsal import scratch as scratch_account
from tests.support import map_reduce, prefer, submit

plans = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 1_000),
        "processors": st.integers(1, 5),
        "deployments": st.integers(1, 3),
        "concurrency_limit": st.none() | st.integers(1, 4),
        "buffer_size": st.sampled_from([1, 2, 4, 64]),
        "submit_all_stages": st.booleans(),
        "retry_count": st.none() | st.integers(0, 3),
        # For each key: how long its calls take, and how many of its first attempts fail.
        "keys": st.lists(
            st.tuples(st.sampled_from([1, 20, 100]), st.sampled_from([0, 0, 0, 1, 5])), max_size=14
        ),
        "restarts_at_steps": st.lists(
            st.tuples(st.sampled_from(["before", "after"]), st.integers(0, 80)), max_size=4
        ),
        "restarts_after_seconds": st.lists(st.integers(1, 200), max_size=3),
    }
)


def most_at_once(spans):
    edges = sorted((moment, change) for start, end in spans for moment, change in [(start, 1), (end, -1)])
    return max(accumulate(change for _, change in edges), default=0)


def play(plan, simulation):
    summaries = {}

    def work(context, key):
        seconds, failures = plan["keys"][key]
        context.write(key % 3, f"{key}/{context.execution_no}")
        steps.stall(seconds)
        if context.execution_no <= failures:
            raise ValueError(key)

    def summarize(summary):
        keys = [list(stage.keys) for stage in (summary.map_summary, summary.reduce_summary)]
        summaries[session.current().identity.task] = (*keys, list(summary.output))

    prefer(processors=plan["processors"])
    names = ("deployments", "concurrency_limit", "buffer_size", "submit_all_stages")
    deployment = map_reduce(
        get_input_data=lambda context: plan["keys"],
        map=lambda context: work(context, int(context.key)),
        reduce=lambda context: (context.write(context.key, context.values), steps.stall(100)),
        summarize=summarize,
        retry_count=plan["retry_count"],
        settings={"yield_after_minutes": 3, **{name: plan[name] for name in names}},
    )
    for moment, skip in plan["restarts_at_steps"]:
        faults.arm(Fault.Kind.RESTART, **{moment: ""}, skip=skip)
    for seconds in [*plan["restarts_after_seconds"], 1]:
        for _ in range(2):
            with suppress(SuiteScriptError):  # every deployment may be busy
                submit(deployment)
        simulation.sleep(seconds)
        faults.restart_server()
    simulation.run_until_quiet()
    return summaries


@settings(max_examples=30)
@given(plans)
def test_no_key_is_lost_no_output_is_repeated_and_no_limit_is_passed(scratch, plan):
    with (
        scratch_account.database(),
        Simulation(plan["seed"]).entered() as simulation,
        acting(Session("test")),
    ):
        open_account()
        summaries = play(plan, simulation)
        tasks, jobs = list(Task.objects.all()), list(Job.objects.exclude(started_at=None))

    assert {task.status for task in tasks} == {"COMPLETE"}
    assert summaries.keys() == {task.pk for task in tasks}
    for map_keys, reduce_keys, output in summaries.values():
        assert [state.key for state in map_keys] == [str(key) for key in range(len(plan["keys"]))]
        assert "PENDING" not in {state.completion_state for state in map_keys + reduce_keys}
        if plan["retry_count"] is not None:
            assert all(state.execution_count <= 1 + plan["retry_count"] for state in map_keys + reduce_keys)
        mapped = [(int(key), count) for key, count, state in map_keys if state == "COMPLETE"]
        assert {state.key for state in reduce_keys} == {str(key % 3) for key, _ in mapped}
        reduced = {key for key, _, state in reduce_keys if state == "COMPLETE"}
        assert sorted(key for key, _ in output) == sorted(reduced)
        arrived = Counter(value for _, values in output for value in json.loads(values))
        assert arrived == Counter(f"{key}/{count}" for key, count in mapped if str(key % 3) in reduced)

    assert most_at_once((job.started_at, job.finished_at) for job in jobs) <= plan["processors"]
    for task in tasks:
        own = [(job.started_at, job.finished_at) for job in jobs if job.task_id == task.pk]
        assert most_at_once(own) <= (plan["concurrency_limit"] or plan["processors"])
        siblings = [
            (each.submitted_at, each.finished_at)
            for each in tasks
            if each.deployment_id == task.deployment_id
        ]
        assert most_at_once(siblings) == 1
