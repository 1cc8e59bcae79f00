import json
from contextlib import suppress

import pytest

from mocknetsuite.account.models import Event
from mocknetsuite.n import log, record
from mocknetsuite.records import store
from mocknetsuite.records.models import VendorBill
from mocknetsuite.scripting import steps
from mocknetsuite.scripting.models import LogEntry, Task
from orchestrator.engine import actors, faults, other_teams
from orchestrator.engine.models import Actor, Fault
from tests.engine.support import echo, echo_values, outcome, post_bill
from tests.support import run, scheduled, submit, vendor

RESTART, KILL, THROW, STALL = Fault.Kind
ONE_JOB = {"concurrency_limit": 1}


def bills():
    return "".join(VendorBill.objects.order_by("pk").values_list("tranid", flat=True))


@actors.routine
def edit(vendor_id, times):
    for number in range(times):
        record.submit_fields("vendor", vendor_id, {"phone": str(number)})


@pytest.mark.parametrize(
    ("retry_count", "posted", "keys"),
    [
        (None, "0112", [(1, "COMPLETE"), (2, "COMPLETE"), (1, "COMPLETE")]),
        (1, "0112", [(1, "COMPLETE"), (2, "COMPLETE"), (1, "COMPLETE")]),
        (0, "012", [(1, "COMPLETE"), (1, "FAILED"), (1, "COMPLETE")]),
    ],
)
def test_a_restart_after_a_save_runs_the_pair_again_unless_retry_count_is_0(
    account, retry_count, posted, keys
):
    faults.arm(RESTART, after="Record.save", record_type="vendorbill", detail="Bill #1")

    seen = outcome(account, [0] * 3, map=post_bill, retry_count=retry_count, settings=ONE_JOB)

    assert (bills(), seen.task.status) == (posted, "COMPLETE")
    assert [state[1:] for state in seen.map_keys] == keys
    assert seen.map_errors == [("1", "SSS_APP_SERVER_RESTART", 1)]
    assert VendorBill.objects.get(pk=seen.task.failures.get().record_id).tranid == "1"


def test_a_restart_redoes_the_whole_buffer_and_its_output_arrives_once(account):
    faults.arm(RESTART, after="Record.save", skip=1)

    seen = outcome(account, [0] * 5, map=post_bill, settings={**ONE_JOB, "buffer_size": 4})

    assert bills() == "0101234"
    assert [json.loads(value)[1] for _, value in seen.output] == [True, True, True, True, False]


def test_with_no_retry_count_restarts_have_no_cap(account):
    faults.arm(RESTART, before="map", times=6)

    assert outcome(account, [1], map=echo).map_keys == [("0", 7, "COMPLETE")]


@pytest.mark.parametrize("call", ["save input", "shuffle", "end task"])
def test_a_stage_that_is_restarted_hands_on_its_work_once(account, call):
    inputs = []
    faults.arm(RESTART, before=call)

    seen = outcome(
        account, lambda context: inputs.append(context.is_restarted) or [7], map=echo, reduce=echo_values
    )

    assert seen.output == [("0", '["7"]')]
    assert inputs == ([False, True] if call == "save input" else [False])
    assert seen.summary.is_restarted == (call == "end task")


def test_a_scheduled_script_starts_again_from_the_top(account):
    types = []
    submit(scheduled(lambda context: (types.append(context.type), steps.stall(60))))
    account.sleep(30)

    assert faults.restart_server() == 1
    account.run_until_quiet()

    assert types == ["ondemand", "aborted"]
    assert Task.objects.get().status == "COMPLETE"


@pytest.mark.parametrize("kind", [RESTART, KILL])
def test_a_script_cannot_catch_its_way_past_a_restart_or_a_kill(account, kind):
    vendor_id = vendor()

    def stubborn(context):
        if context.type == "aborted":
            return
        for attempt in (
            lambda: record.submit_fields("vendor", vendor_id, {"phone": "before"}),
            lambda: record.submit_fields("vendor", vendor_id, {"phone": "after"}),
            lambda: log.audit("still here"),
        ):
            with suppress(BaseException):
                attempt()

    faults.arm(kind, after="record.submitFields")
    task = run(account, scheduled(stubborn))

    assert store.load("vendor", vendor_id).values["phone"] == "before"
    assert not LogEntry.objects.exists()
    assert task.status == {RESTART: "COMPLETE", KILL: "FAILED"}[kind]


def test_a_kill_keeps_the_saves_skips_summarize_and_frees_the_deployment(account):
    faults.arm(KILL, after="save progress", skip=1)

    seen = outcome(account, [0] * 5, map=post_bill, settings=ONE_JOB)

    assert (bills(), seen.task.error, hasattr(seen, "summary")) == ("01", "Killed", False)
    assert submit(seen.task.deployment).status == "PENDING"


def test_a_chosen_call_throws_in_place_of_its_work(account):
    faults.arm(THROW, before="Record.save", skip=1, times=2, error_name="SSS_REQUEST_TIME_EXCEEDED")

    seen = outcome(account, [0] * 4, map=post_bill, settings=ONE_JOB)

    assert bills() == "03"
    assert seen.map_errors == [(key, "SSS_REQUEST_TIME_EXCEEDED", 1) for key in "12"]


def test_an_entry_point_can_be_made_to_throw(account):
    faults.arm(THROW, before="")

    assert outcome(account, [1], map=echo).input_error == "UNEXPECTED_ERROR"


def test_an_actor_can_be_stalled_and_outlives_a_restart(account):
    vendor_id, started = vendor(), account.now()
    faults.arm(STALL, after="record.submitFields", actor="Clerk 2", seconds=500)
    faults.arm(RESTART, after="record.submitFields", times=9)
    actors.start("Clerk 1", edit, vendor_id=vendor(), times=2)
    actors.start("Clerk 2", edit, vendor_id=vendor_id, times=2)
    account.run_until_quiet()

    took = {actor.name: (actor.finished_at - started).seconds for actor in Actor.objects.all()}
    assert took == {"Clerk 1": 1, "Clerk 2": 501}
    assert store.load("vendor", vendor_id).version == 3
    assert Event.objects.get(call="stall").record_id == vendor_id


def test_a_rehearsals_fault_leaves_other_tasks_alone(account):
    faults.arm(KILL, before="execute", scripts=["customscript_ours"])

    theirs, ours = (run(account, scheduled(lambda context: None, name)) for name in ("theirs", "ours"))

    assert (theirs.status, ours.status) == ("COMPLETE", "FAILED")


def test_other_teams_jobs_hold_every_processor(account):
    assert (other_teams.occupy(20), other_teams.occupy(20)) == (2, 0)

    task = run(account, scheduled(lambda context: None))

    assert (task.started_at - task.submitted_at).seconds // 60 == 20


@pytest.mark.parametrize(
    ("kind", "where"),
    [
        (THROW, {"after": "Record.save"}),
        (KILL, {"after": "map"}),
        (THROW, {"before": "save progress"}),
        (KILL, {"before": "", "actor": "Buyer"}),
        (KILL, {"before": "map", "record_type": "vendorbill"}),
        (STALL, {"before": ""}),
        (KILL, {"before": "Record.save", "detail": "x"}),
    ],
)
def test_a_fault_that_could_never_strike_is_refused(account, kind, where):
    with pytest.raises(ValueError, match=r"\w"):
        faults.arm(kind, **where)


def test_a_job_that_is_unwinding_after_a_restart_uses_up_no_fault(account):
    vendor_id = vendor()

    def tidy(context):
        try:
            record.load("vendor", vendor_id)
        finally:
            record.submit_fields("vendor", vendor_id, {})

    faults.arm(RESTART, after="record.load")
    faults.arm(THROW, before="record.submitFields")
    seen = outcome(account, [1], map=tidy)

    assert [name for _, name, _ in seen.map_errors] == ["SSS_APP_SERVER_RESTART", "UNEXPECTED_ERROR"]
    assert seen.summary.usage == 5 + 10  # the restarted call's load counts too


def test_pairs_that_a_yield_gives_back_after_a_restart_still_know_of_it(account):
    errors = {}

    def slow(context):
        errors[context.key] = len(list(context.errors))
        steps.stall(100)

    faults.arm(RESTART, before="map")
    outcome(account, [0] * 4, map=slow, settings={**ONE_JOB, "buffer_size": 4, "yield_after_minutes": 3})

    assert errors == dict.fromkeys("0123", 1)
