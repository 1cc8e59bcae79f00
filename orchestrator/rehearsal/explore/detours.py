"""Steps that only a disturbed run takes, such as those that handle an error, can have races too."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import starmap

from orchestrator.rehearsal.explore import strategies
from orchestrator.rehearsal.explore.strategies import Proposal
from orchestrator.rehearsal.explore.survey import Kind
from orchestrator.rehearsal.explore.trials import Outcome, Trials
from orchestrator.rehearsal.injections import Disturbance, Stall

MOST_INJECTIONS = 3

#: Who was disturbed, and a kind of step that this led to.
Entrance = tuple[str, Kind]


class Detours:
    def __init__(self, trials: Trials, clean: Outcome, mix: Sequence[str], seed: int) -> None:
        self._trials, self._seed = trials, seed
        self._mix = [name for name in mix if name != "jitter"]
        self._usual = clean.taken
        # One way in for each party that was disturbed, since who is left to race with depends on that.
        self._ways_in: dict[Entrance, Disturbance] = {}
        self._entered: set[Entrance] = set()
        self._offers: deque[Iterator[Proposal]] = deque()

    def note(self, outcome: Outcome) -> None:
        way = outcome.disturbance
        if 0 < len(way.injections) < MOST_INJECTIONS and not outcome.overran:
            entrances = {(way.injections[0].place.who, kind) for kind in outcome.taken - self._usual}
            for entrance in entrances - self._entered:
                self._ways_in[entrance] = min(self._ways_in.get(entrance, way), way, key=_weight)

    def proposals(self) -> Iterator[Proposal]:
        """From each detour in turn, with those that were noted since the last time."""
        kinds: dict[Disturbance, set[Kind]] = defaultdict(set)
        for who, kind in sorted(self._ways_in):
            kinds[self._ways_in.pop((who, kind))].add(kind)
            self._entered.add((who, kind))
        self._offers.extend(starmap(self._along, kinds.items()))
        while self._offers:
            if proposal := next(offers := self._offers.popleft(), None):
                self._offers.append(offers)
                yield proposal

    def _along(self, way: Disturbance, kinds: set[Kind]) -> Iterator[Proposal]:
        _, survey = self._trials.survey(way)
        for strategy, more in strategies.proposals(survey.of(kinds), self._mix, self._seed):
            yield strategy, Disturbance(injections=(*way.injections, *more.injections)[:MOST_INJECTIONS])


def _weight(way: Disturbance) -> tuple[int, int]:
    """The lightest way in leaves the most room for what is injected next."""
    return len(way.injections), sum(each.seconds for each in way.injections if isinstance(each, Stall))
