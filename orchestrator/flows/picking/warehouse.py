"""Who is at work in a rehearsal: the pickers, and an integration. Each keeps to a range of orders."""

from contextlib import suppress
from random import Random

from mocknetsuite import world
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import record
from mocknetsuite.scripting import session, steps
from orchestrator.engine import actors
from orchestrator.engine.models import Actor
from orchestrator.flows.picking.screen import Screen


@actors.routine
def pick_once(
    first: int, last: int, size: int, ticking: list[int], after: int | None = None, delay: int = 0
) -> None:
    """Pick one batch, `delay` seconds after another actor has finished."""
    while after and Actor.objects.filter(pk=after, finished_at=None).exists():
        steps.stall(1)
    steps.stall(delay)
    with suppress(SuiteScriptError):  # an error page, at which the picker gives up
        screen = Screen.load(first)
        if orders := _tick(screen, last, size, _own_random().uniform(*ticking)):
            screen.submit(orders)


@actors.routine
def pick_to_the_end(first: int, last: int, size: int, ticking: list[int], walk_minutes: int) -> None:
    """Work down the list, and walk the floor after each batch."""
    random = _own_random()
    with suppress(SuiteScriptError):  # a list that does not load ends the shift
        while orders := _tick(screen := Screen.load(first), last, size, random.uniform(*ticking)):
            first = orders[-1] + 1
            with suppress(SuiteScriptError):  # after an error page, the picker refreshes
                if screen.submit(orders).got_a_batch:
                    steps.stall(round(60 * walk_minutes * random.uniform(0.5, 1.5)))


@actors.routine
def keep_editing(orders: list[int], every_minutes: int, rounds: int) -> None:
    for number in range(1, rounds + 1):
        steps.stall(60 * every_minutes)
        for order in orders:
            with suppress(SuiteScriptError):  # the next round tries again
                record.submit_fields("salesorder", order, {"memo": f"Carrier update {number}"})


def _tick(screen: Screen, last: int, size: int, seconds: float) -> list[int]:
    """The orders at the top of the list, which goes stale while they are ticked."""
    if orders := [order for order in screen.orders if order <= last][:size]:
        steps.stall(round(seconds, 1))
    return orders


def _own_random() -> Random:
    return world.current().random(f"{session.current().actor} ticking")
