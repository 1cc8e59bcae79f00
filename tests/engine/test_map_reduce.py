import json
from decimal import Decimal

import pytest

from mocknetsuite.account.models import Email
from mocknetsuite.n import error, record, search
from mocknetsuite.records import store
from mocknetsuite.scripting import steps
from orchestrator.engine import pairs
from tests.engine.support import echo, echo_values, outcome
from tests.support import bill, map_reduce, prefer, run, scheduled, submit, vendor


def fail_on(*keys):
    def call(context):
        context.write(context.key, context.execution_no)
        if context.key in keys:
            raise error.create("MY_ERROR", "no")

    return call


def spend(units):
    bill_id = bill()

    def call(context):
        for _ in range(units // 10):
            record.load("vendorbill", bill_id)

    return call


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["a", 2, {"b": None}, Decimal("1.50")], [("0", "a"), ("1", "2"), ("2", '{"b":null}'), ("3", "1.5")]),
        ({"y": True, "x": ["é"]}, [("x", '["é"]'), ("y", "true")]),
        (None, []),
    ],
)
def test_input_reaches_map_as_strings(account, given, expected):
    assert outcome(account, given, map=echo).output == expected


def test_a_search_is_run_by_the_platform_at_no_cost(account):
    vendor_id = vendor("Acme")

    seen = outcome(
        account, lambda context: search.create("vendor", columns=["entityid", "isinactive"]), map=echo
    )

    [(key, value)] = seen.output
    row = {"recordType": "vendor", "id": str(vendor_id), "values": {"entityid": "Acme", "isinactive": "F"}}
    assert (key, json.loads(value), seen.summary.usage) == (str(vendor_id), row, 0)


def test_suiteql_rows_have_positional_values_and_keys_from_one(account):
    vendor("Acme")
    reference = {"type": "suiteql", "query": "SELECT id, entityid FROM vendor WHERE id = ?", "params": [1]}

    [(key, value)] = outcome(account, reference, map=echo).output

    assert (key, json.loads(value)["values"]) == ("1", [1, "Acme"])


def test_reduce_gets_each_keys_values_sorted_as_text(account):
    def by_parity(context):
        context.write("odd" if int(context.value) % 2 else "even", context.value)

    seen = outcome(account, [9, 10, 2, 11], map=by_parity, reduce=echo_values)

    assert seen.output == [("even", '["10","2"]'), ("odd", '["11","9"]')]
    stages = list(dict.fromkeys(seen.task.jobs.order_by("id").values_list("stage", flat=True)))
    assert stages == ["GET_INPUT", "MAP", "SHUFFLE", "REDUCE", "SUMMARIZE"]


def test_with_no_map_the_input_goes_to_reduce(account):
    assert outcome(account, {"b": 1, "a": 2}, reduce=echo_values).output == [("a", '["2"]'), ("b", '["1"]')]


def test_a_setting_drops_the_output_of_a_map_only_script(account):
    prefer(drop_map_only_output=True)

    assert outcome(account, [1], map=echo).output == []


@pytest.mark.parametrize("shuffled", [False, True])
def test_map_goes_in_order_unless_the_account_shuffles_and_lists_its_keys_as_numbers(account, shuffled):
    prefer(shuffle_pairs=shuffled)
    order, keys = [], [str(number) for number in range(12)]

    seen = outcome(
        account, keys, map=lambda context: order.append(context.key), settings={"concurrency_limit": 1}
    )

    assert (order != keys) == shuffled
    assert [state.key for state in seen.map_keys] == sorted(order, key=int) == keys


@pytest.mark.parametrize(
    ("get_input_data", "name"),
    [
        (lambda context: 1 / 0, "ZeroDivisionError"),
        (lambda context: search.create("vendor").run(), "SSS_INVALID_INPUT_DATA"),
        (lambda context: {"type": "dataset", "id": 1}, "NOT_SIMULATED"),
        (lambda context: {"k" * 3_001: 1}, "KEY_LENGTH_IS_OVER_3000_BYTES"),
        (lambda context: steps.stall(3_601), "SSS_TIME_LIMIT_EXCEEDED"),
    ],
)
def test_an_input_error_skips_to_summarize_and_the_task_reads_complete(account, get_input_data, name):
    seen = outcome(account, get_input_data, map=echo, retry_count=3)

    assert (seen.input_error, seen.map_keys, seen.task.status) == (name, [], "COMPLETE")
    assert not Email.objects.exists()


def test_a_failed_call_loses_its_writes_and_keeps_its_saves(account):
    def save_then_fail(context):
        record.submit_fields("vendor", vendor_id, {"phone": "saved"})
        fail_on("0")(context)

    vendor_id = vendor()
    seen = outcome(account, [1], map=save_then_fail)

    assert (seen.output, seen.map_keys, seen.task.status) == ([], [("0", 1, "FAILED")], "COMPLETE")
    assert store.load("vendor", vendor_id).values["phone"] == "saved"
    assert seen.task.failures.get().record_id == seen.task.log.get().record_id == vendor_id


@pytest.mark.parametrize(("retry_count", "attempts"), [(None, 1), (0, 1), (2, 3)])
def test_errors_list_every_attempt(account, retry_count, attempts):
    seen = outcome(account, {"bad": 1, "good": 1}, reduce=fail_on("bad"), retry_count=retry_count)

    assert seen.reduce_keys == [("bad", attempts, "FAILED"), ("good", 1, "COMPLETE")]
    assert seen.reduce_errors == [("bad", "MY_ERROR", number + 1) for number in range(attempts)]


def test_a_retry_knows_that_it_is_one(account):
    contexts = []

    def fail_once(context):
        contexts.append(
            (context.is_restarted, context.execution_no, [each.execution_no for each in context.errors])
        )
        context.write("attempt", 1 / (context.execution_no - 1))

    assert outcome(account, [1], map=fail_once, retry_count=1).output == [("attempt", "1.0")]
    assert contexts == [(False, 1, []), (True, 2, [1])]


def test_exit_on_error_leaves_the_other_keys_pending_and_skips_reduce(account):
    settings = {"concurrency_limit": 1, "buffer_size": 4}

    seen = outcome(
        account, [0] * 3, map=fail_on("1"), reduce=echo_values, exit_on_error=True, settings=settings
    )

    assert seen.map_keys == [("0", 1, "COMPLETE"), ("1", 1, "FAILED"), ("2", 0, "PENDING")]
    assert seen.reduce_keys == seen.output == []


def test_exit_on_error_stops_the_other_jobs_in_mid_buffer(account):
    def call(context):
        steps.stall(10)
        fail_on("0")(context)

    seen = outcome(account, [0] * 16, map=call, exit_on_error=True, settings={"buffer_size": 8})

    assert [state.completion_state for state in seen.map_keys].count("PENDING") >= 13


@pytest.mark.parametrize(("stage", "limit"), [("map", 1_000), ("reduce", 5_000)])
def test_each_call_has_its_own_budget(account, stage, limit):
    within, over = spend(limit), spend(limit + 10)

    seen = outcome(
        account, [0] * 3, **{stage: lambda context: (over if context.key == "1" else within)(context)}
    )

    assert getattr(seen, f"{stage}_errors") == [("1", "SSS_USAGE_LIMIT_EXCEEDED", 1)]
    assert seen.summary.usage == 3 * limit


@pytest.mark.parametrize(("abandon", "last"), [(False, "COMPLETE"), (True, "PENDING")])
def test_a_call_past_its_time_cancels_the_waiting_jobs(account, abandon, last):
    prefer(processors=1, abandon_stage_on_limit=abandon)

    seen = outcome(account, [301, 1], map=lambda context: steps.stall(int(context.value)))

    first, waiting = seen.task.jobs.filter(stage="MAP").order_by("id")
    assert [state.completion_state for state in seen.map_keys] == ["FAILED", last]
    assert seen.map_errors == [("0", "SSS_TIME_LIMIT_EXCEEDED", 1)]
    assert (waiting.status, (waiting.finished_at - first.started_at).seconds) in [
        ("CANCELED", 300),
        ("CANCELED", 301),
    ]


def test_an_error_in_summarize_fails_the_task_and_tells_the_owner(account):
    task = run(account, map_reduce(get_input_data=lambda context: [], map=echo, summarize=spend(10_010)))

    assert task.status == "FAILED"
    assert "SSS_USAGE_LIMIT_EXCEEDED" in Email.objects.get(recipients=["script-owner@example.com"]).body


def test_a_value_past_10_mb_fails_its_call(account):
    seen = outcome(account, [1], map=lambda context: context.write("key", "é" * (5 * 2**20 + 1)))

    assert seen.map_errors == [("0", "VALUE_LENGTH_IS_OVER_10_MB", 1)]


@pytest.mark.parametrize(
    ("each", "input_error", "states"), [(400, True, []), (1, False, ["COMPLETE", "FAILED", "PENDING"])]
)
def test_too_much_persisted_data_jumps_to_summarize(account, monkeypatch, each, input_error, states):
    monkeypatch.setattr(pairs, "MAX_PERSISTED_BYTES", 1_000)

    def grow(context):
        context.write(context.key, "x" * 600)

    seen = outcome(account, ["x" * each] * 3, map=grow, reduce=echo_values, settings={"concurrency_limit": 1})

    name = seen.input_error if input_error else seen.map_errors[0][1]
    assert name == "PERSISTED_DATA_LIMIT_FOR_MAPREDUCE_SCRIPT_EXCEEDED"
    assert ([state.completion_state for state in seen.map_keys], seen.reduce_keys) == (states, [])


def test_a_job_yields_after_the_call_that_takes_it_past_10000_units(account):
    seen = outcome(account, [0] * 4, reduce=spend(4_000), settings={"concurrency_limit": 1, "buffer_size": 8})

    assert [(job.units, job.yielded) for job in seen.task.jobs.filter(stage="REDUCE").order_by("id")] == [
        (12_000, True),
        (4_000, False),
    ]
    assert seen.summary.yields == seen.summary.reduce_summary.yields == 1
    assert {state.execution_count for state in seen.reduce_keys} == {1}


def test_a_job_that_yields_after_its_minutes_goes_to_the_back_of_the_line(account):
    prefer(processors=1)
    order = []

    def slow(context):
        order.append(context.key)
        steps.stall(100)

    settings = {"concurrency_limit": 1, "yield_after_minutes": 3}
    submit(map_reduce(get_input_data=lambda context: [0] * 3, map=slow, settings=settings))
    account.sleep(10)
    run(account, scheduled(lambda context: order.append("other")))

    assert order == ["0", "1", "other", "2"]


def test_the_summary_accounts_for_each_stage(account):
    started = account.now()

    summary = outcome(account, [0] * 4, map=spend(100)).summary

    assert (summary.date_created, summary.usage, summary.concurrency, summary.is_restarted) == (
        started,
        400,
        2,
        False,
    )
    assert (summary.input_summary.usage, summary.map_summary.usage, summary.reduce_summary.usage) == (
        0,
        400,
        0,
    )
    assert summary.map_summary.seconds == pytest.approx(2 + 4 * 10 * 0.5, rel=0.1)
