"""Making a failing disturbance as small as it will go."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice

from orchestrator.rehearsal.explore.survey import Survey
from orchestrator.rehearsal.explore.trials import Outcome
from orchestrator.rehearsal.injections import Disturbance, Stall

Play = Callable[[Iterable[Disturbance]], Iterator[Outcome]]

MOST_SUBSTITUTES = 20
_LENGTHS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1_200, 1_800)


def shrink(play: Play, survey: Survey, found: Disturbance, check: str) -> Disturbance:
    def first_to_fail(candidates: Iterable[Disturbance]) -> Disturbance:
        return next((each.disturbance for each in play(candidates) if check in each.broken), found)

    found = first_to_fail(_subsets(found))
    if len(found.injections) > 1:
        found = first_to_fail(islice(_substitutes(found, survey), MOST_SUBSTITUTES))
    for stall in found.injections:
        if isinstance(stall, Stall):
            found = first_to_fail(_shorter(found, stall))
    return found


def _subsets(found: Disturbance) -> Iterator[Disturbance]:
    """There are three injections at most, so every smaller set can be tried, the smallest first."""
    for size in range(1, len(found.injections)):
        yield from (Disturbance(injections=some) for some in combinations(found.injections, size))


def _substitutes(found: Disturbance, survey: Survey) -> Iterator[Disturbance]:
    """One long stall of a party that was stalled, at another of its steps, may do the work of several."""
    stalled = {each.place.who for each in found.injections if isinstance(each, Stall)}
    for spot in sorted(
        (spot for spot in survey.spots if spot.place.who in stalled), key=lambda spot: spot.nth
    ):
        yield Disturbance(injections=(Stall(place=spot.place, nth=spot.nth, seconds=spot.room),))


def _shorter(found: Disturbance, stall: Stall) -> Iterator[Disturbance]:
    for seconds in (each for each in _LENGTHS if each < stall.seconds):
        short = stall.model_copy(update={"seconds": seconds})
        yield Disturbance(injections=tuple(short if each == stall else each for each in found.injections))
