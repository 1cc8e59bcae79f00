"""What the pickers meet with in a rehearsal."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from mocknetsuite.scripting.recurrence import REPEATS
from orchestrator.engine import actors, other_teams
from orchestrator.engine.models import Actor, Fault
from orchestrator.flows.picking import data, figures, warehouse
from orchestrator.flows.picking.checks import CHECKS, Books
from orchestrator.flows.picking.models import PickBatch
from orchestrator.flows.picking.scripts import common
from orchestrator.flows.seeding import employee
from orchestrator.rehearsal.flow import Scenario
from orchestrator.rehearsal.options import Option, defaults
from orchestrator.rehearsal.rehearsal import Rehearsal

OPTIONS = {
    "records": Option(100, "open sales orders"),
    "batch": Option(common.BATCH_SIZE, "orders that a picker ticks", high=common.BATCH_SIZE),
    "quickest_seconds": Option(5, "the least time from loading a list to submitting it", 0, 600),
    "slowest_seconds": Option(20, "the most time from loading a list to submitting it", 0, 600),
    # The account is quiet after two hours, and by then the window must have passed.
    "window_minutes": Option(30, "how long a tick or a claim hides an order", high=90),
    "starter_minutes": Option(15, "minutes between the starter's scheduled runs", choices=list(REPEATS)),
}


def _open_the_books(rehearsal: Rehearsal) -> Books:
    wanted = rehearsal.making("sales orders", range(rehearsal.options["records"]))
    last_batch = PickBatch.objects.order_by("pk").last()
    return Books(
        rehearsal.plan, data.add_orders(wanted, rehearsal.random), last_batch.pk if last_batch else 0
    )


def _employ(name: str, does: Callable[..., None], **arguments: Any) -> Actor:
    return actors.start(name, does, employee(name), **arguments)


def _picker(books: Books, number: int, does: Callable[..., None], **arguments: Any) -> Actor:
    options = books.plan.options
    return _employ(
        f"Picker {number}",
        does,
        first=books.orders[0],
        last=books.orders[-1],
        size=options["batch"],
        ticking=[options["quickest_seconds"], options["slowest_seconds"]],
        **arguments,
    )


def _two_sessions(rehearsal: Rehearsal) -> Books:
    books = _open_the_books(rehearsal)
    first = _picker(books, 1, warehouse.pick_once)
    _picker(books, 2, warehouse.pick_once, after=first.pk, delay=rehearsal.options["gap_seconds"])
    return books


def _killed_batch(rehearsal: Rehearsal) -> Books:
    books = _open_the_books(rehearsal)
    halfway = len(books.orders[: rehearsal.options["batch"]]) // 2
    rehearsal.arm(Fault.Kind.KILL, before="map", script=common.JOB, skip=halfway)
    _picker(books, 1, warehouse.pick_once)
    return books


def _rush(rehearsal: Rehearsal) -> Books:
    books = _open_the_books(rehearsal)
    for number in range(1, rehearsal.options["pickers"] + 1):
        _picker(books, number, warehouse.pick_to_the_end, walk_minutes=rehearsal.options["walk_minutes"])
    return books


def _slow_batch(rehearsal: Rehearsal) -> Books:
    other_teams.occupy(rehearsal.options["backlog_minutes"])
    return _two_sessions(rehearsal)


def _busy_orders(rehearsal: Rehearsal) -> Books:
    books, options = _killed_batch(rehearsal), rehearsal.options
    _employ(
        "Carrier Integration",
        warehouse.keep_editing,
        orders=books.orders[: options["batch"]],
        every_minutes=options["edit_minutes"],
        rounds=options["judge_minutes"] // options["edit_minutes"] + 1,
    )
    return books


def _gap(seconds: int) -> Option:
    return Option(seconds, "from the first picker's submit to the second one's refresh", 0, 86_400)


_scenario = partial(Scenario[Books], checks=CHECKS, figures=figures.figures, progress=figures.progress)

SCENARIOS = [
    _scenario(
        id="two-sessions",
        description="a second picker refreshes a few seconds after the first one's submit",
        play=_two_sessions,
        options={"gap_seconds": _gap(3)},
    ),
    _scenario(
        id="killed-batch", description="the job is killed halfway, between two orders", play=_killed_batch
    ),
    _scenario(
        id="rush",
        description="many pickers work through thousands of orders, each from a list some seconds old",
        play=_rush,
        options={
            **defaults(OPTIONS, records=2_000),
            "pickers": Option(8, "pickers at work", high=32),
            "walk_minutes": Option(15, "how long a picker is away with a batch, on average", high=120),
        },
    ),
    _scenario(
        id="slow-batch",
        description="a batch waits over half an hour for a processor, and a second picker comes by",
        play=_slow_batch,
        options={
            "backlog_minutes": Option(45, "how long the processors are held", high=other_teams.MOST_MINUTES),
            "gap_seconds": _gap(35 * 60),
        },
    ),
    _scenario(
        id="busy-orders",
        description="a batch is killed, and an integration keeps editing its orders",
        play=_busy_orders,
        options={
            "edit_minutes": Option(20, "minutes between the integration's edits", high=1_440),
            "judge_minutes": Option(120, "when the books are read, which is after any window", 120, 1_440),
        },
        judge_after=lambda options: timedelta(minutes=options["judge_minutes"]),
    ),
]
