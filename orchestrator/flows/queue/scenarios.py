"""A rush of purchase order edits, and the two ways in which a queue loses one."""

from functools import partial

from mocknetsuite.scripting.recurrence import REPEATS
from orchestrator.engine.models import Fault
from orchestrator.flows.queue import buyers, checks, data
from orchestrator.flows.queue.checks import Books
from orchestrator.flows.queue.scripts import common
from orchestrator.rehearsal.flow import Scenario
from orchestrator.rehearsal.options import Option
from orchestrator.rehearsal.rehearsal import Rehearsal

OPTIONS = {
    "records": Option(200, "purchase orders, each of which is edited once"),
    "items": Option(20, "items that the orders share", high=10_000),
    "buyers": Option(buyers.BUYERS, "people who edit orders at the same time", high=32),
    "pause_seconds": Option(buyers.PAUSE_SECONDS, "a buyer's pause between two orders", 0, 3_600),
    "deployments": Option(3, "deployments of the naive Map/Reduce", high=100),
    "sweep_minutes": Option(15, "minutes between the hardened helper's own runs", choices=list(REPEATS)),
    "tries": Option(data.TRIES, "failed runs after which a request is parked", high=100),
}
_FAULT_AT = {"fault_at": Option(0.5, "how far through the requests the fault comes", 0, 1)}


def _edit_orders(rehearsal: Rehearsal) -> Books:
    options, random = rehearsal.options, rehearsal.random
    parts = data.add_parts(options["items"], random)
    due_dates = data.add_orders(rehearsal.making("purchase orders", range(options["records"])), parts, random)
    buyers.start(due_dates, options["buyers"], options["pause_seconds"])
    return Books(rehearsal, list(due_dates))


def _lose_a_wake_up(rehearsal: Rehearsal) -> Books:
    # By halfway the buyers have long finished, so no edit wakes the helper instead.
    rehearsal.arm(
        Fault.Kind.STALL,
        after="Task.submit",
        entry_point="summarize",
        seconds=rehearsal.options["stall_seconds"],
        skip=_requests_before_fault(rehearsal),
    )
    return _edit_orders(rehearsal)


def _fail_a_run(rehearsal: Rehearsal) -> Books:
    # A request has a map call for each of its items, so this many calls come a little earlier.
    skip, times = _requests_before_fault(rehearsal), rehearsal.options["failures"]
    rehearsal.arm(Fault.Kind.THROW, before="map", script=common.UPDATE, skip=skip, times=times)
    return _edit_orders(rehearsal)


def _requests_before_fault(rehearsal: Rehearsal) -> int:
    return int((rehearsal.options["records"] - 1) * rehearsal.options["fault_at"])


_scenario = partial(Scenario, checks=checks.CHECKS, figures=checks.figures, progress=checks.progress)

SCENARIOS = [
    _scenario(id="steady", description="edits arrive faster than the job runs", play=_edit_orders),
    _scenario(
        id="last-wake-up",
        description="summarize stalls after submitting the helper, and no further edit comes",
        play=_lose_a_wake_up,
        options={**_FAULT_AT, "stall_seconds": Option(5, "how long summarize stalls", high=3_600)},
    ),
    _scenario(
        id="failed-run",
        description="one run fails in map",
        play=_fail_a_run,
        options={**_FAULT_AT, "failures": Option(1, "map calls that fail, one after another")},
    ),
]
