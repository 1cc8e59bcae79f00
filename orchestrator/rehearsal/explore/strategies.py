"""Ways of choosing what to inject. The choices follow from the seed and the survey alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import count, cycle, islice
from math import ceil
from random import Random
from typing import TypeVar

from orchestrator.rehearsal.explore.survey import Kind, Spot, Survey, kind_of
from orchestrator.rehearsal.injections import Disturbance, Injection, Restart, Stall

T = TypeVar("T")
#: A strategy's name, and what it would inject.
Proposal = tuple[str, Disturbance]

#: The strategies' turns. Jitter gets few, since it rarely finds what the clean run did not.
MIX = (*("restarts", "aimed", "stalls") * 3, "jitter")
# A strategy that offers only repeats this many times running has run dry.
PATIENCE = 50
# Time for a scheduled task to start and do some work, in seconds.
AFTER_A_TICK = 60


def proposals(survey: Survey, names: Sequence[str], seed: int) -> Iterator[Proposal]:
    """Disturbances from each strategy in turn, no two alike, for as long as any has more."""
    tried: set[Disturbance] = set()
    active = {name: STRATEGIES[name](survey, Random(f"{seed} {name}")) for name in names}
    for name in cycle(names):
        if not active:
            return
        offers = islice(active.get(name, ()), PATIENCE)
        if fresh := next((offer for offer in offers if offer not in tried), None):
            tried.add(fresh)
            yield name, fresh
        else:
            active.pop(name, None)


def _stalls(survey: Survey, random: Random) -> Iterator[Disturbance]:
    """One to three long stalls anywhere. PCT's idea is that most races need only a few such points."""
    for spot in _by_turns(survey.spots, lambda spot: spot, random):
        others = [_any(survey.spots, random) for _ in range(random.choice([0, 0, 1, 2]))]
        yield _of(_stall(each, survey, random) for each in [spot, *others])


def _aimed(survey: Survey, random: Random) -> Iterator[Disturbance]:
    """A stall between a read and a write, during which another party gets to the record."""
    for window in _by_turns(survey.windows, lambda window: window.write, random):
        spot, rival = random.choice(window.spots), _any(window.rivals, random)
        if random.random() < 0.25:
            # A rival that a clean run never shows, such as a sweep, may come by.
            yield _of([_stall(spot, survey, random)])
        elif rival.at >= spot.at:
            yield _of([_until(spot, rival.at)])
        else:
            # The rival came first, so it is held back until the window is open.
            own = [
                each for each in survey.spots if each.step.actor == rival.step.actor and each.at < rival.at
            ]
            yield _of([*(_until(last, spot.at) for last in own[-1:]), _stall(spot, survey, random)])


def _restarts(survey: Survey, random: Random) -> Iterator[Disturbance]:
    """A restart just after a write. Once each kind has had one, some come with a second or with a stall."""
    kinds = len(_by_kind(survey.writes, lambda spot: spot))
    for turn, spot in enumerate(_by_turns(survey.writes, lambda spot: spot, random)):
        other = _any(survey.writes, random)
        company: list[list[Injection]] = [
            [],
            # The next write of this sort is most likely the same one, done again.
            [Restart(place=spot.place, nth=spot.nth + 1)],
            [Restart(place=other.place, nth=other.nth)],
            [_stall(_any(survey.spots, random), survey, random)] if survey.spots else [],
        ]
        yield _of(
            [Restart(place=spot.place, nth=spot.nth), *(random.choice(company) if turn >= kinds else [])]
        )


def _jitter(survey: Survey, random: Random) -> Iterator[Disturbance]:
    """Nothing injected, and every latency drawn afresh."""
    return (Disturbance(jitter=number) for number in count(1))


STRATEGIES = {"stalls": _stalls, "aimed": _aimed, "restarts": _restarts, "jitter": _jitter}


def _stall(spot: Spot, survey: Survey, random: Random) -> Stall:
    """For as long as the limit allows, until a schedule has fired, or for any length short of the limit."""
    ticks = [(tick - spot.at).total_seconds() + AFTER_A_TICK for tick in survey.ticks if tick > spot.at]
    lengths = [
        spot.room,
        spot.room ** random.uniform(0.3, 1),
        *(each for each in ticks[:2] if each < spot.room),
    ]
    return Stall(place=spot.place, nth=spot.nth, seconds=ceil(random.choice(lengths)))


def _until(spot: Spot, moment: datetime) -> Stall:
    seconds = min(int((moment - spot.at).total_seconds()) + 1, spot.room)
    return Stall(place=spot.place, nth=spot.nth, seconds=seconds)


def _of(injections: Iterable[Injection]) -> Disturbance:
    return Disturbance(injections=tuple(injections))


def _by_turns(items: list[T], spot_of: Callable[[T], Spot], random: Random) -> Iterator[T]:
    """One of each kind before a second of any, so that a step that is taken once gets its turn."""
    groups = _by_kind(items, spot_of)
    while groups:
        random.shuffle(groups)
        yield from map(random.choice, groups)


def _any(spots: list[Spot], random: Random) -> Spot:
    return random.choice(random.choice(_by_kind(spots, lambda spot: spot)))


def _by_kind(items: list[T], spot_of: Callable[[T], Spot]) -> list[list[T]]:
    groups: dict[Kind, list[T]] = defaultdict(list)
    for item in items:
        groups[kind_of(spot_of(item).step)].append(item)
    return list(groups.values())
