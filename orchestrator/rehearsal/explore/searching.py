"""The search itself: a clean run, disturbed runs until one fails, and the shrinking of that one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, islice, tee

from orchestrator.rehearsal.explore import strategies
from orchestrator.rehearsal.explore.processes import spread
from orchestrator.rehearsal.explore.survey import Kind
from orchestrator.rehearsal.explore.trials import Outcome, Trials
from orchestrator.rehearsal.injections import Disturbance, Stall
from orchestrator.rehearsal.rehearsal import Plan, Watcher

RUNS = 200
SMALL = 6
CLEAN = "clean"

_LENGTHS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1_200, 1_800)
# The scenario did not come to what it is meant to try, which too few records or an injection can cause.
_UNTRIED = {"faults_struck", "put_to_the_test"}
# An injection can also rightly make a person's save collide.
_BY_THE_WAY = {*_UNTRIED, "actors_finished"}
# When one of these fails, the other checks have read books that mean nothing.
_FIRST = ("all_simulated", "searches_supplied", "settled")

Play = Callable[[Iterable[Disturbance]], Iterator[Outcome]]


@dataclass(frozen=True)
class Finding:
    check: str
    #: The first run is the clean one.
    run: int
    strategy: str
    #: Shrunk.
    disturbance: Disturbance


@dataclass
class Exploration:
    plan: Plan
    #: The kinds of step in the clean run, and those at which something was injected.
    kinds: set[Kind]
    covered: set[Kind] = field(default_factory=set)
    #: Runs by strategy.
    tried: Counter[str] = field(default_factory=Counter)
    #: Runs that were no finding and no pass either, by the reason.
    set_aside: Counter[str] = field(default_factory=Counter)
    finding: Finding | None = None

    @property
    def runs(self) -> int:
        return self.tried.total()


def small(plan: Plan) -> Plan:
    """With a handful of records, doubled until the scenario's own faults strike and its actors have work."""
    records = max(SMALL, plan.flow.options_of(plan.scenario)["records"].low)
    while records < plan.options["records"]:
        smaller = replace(plan, options={**plan.options, "records": records})
        if _UNTRIED.isdisjoint(Trials(smaller)(Disturbance()).failed):
            return smaller
        records *= 2
    return plan


def explore(
    plan: Plan,
    watcher: Watcher | None = None,
    *,
    runs: int = RUNS,
    mix: Sequence[str] = strategies.MIX,
    processes: int = 1,
) -> Exploration:
    """Stops at the first finding. The result is the same with any number of processes."""
    trials, watcher = Trials(plan), watcher or Watcher()
    with spread(trials, min(processes, runs)) as play:
        watcher.update("Running it with nothing injected", None)
        clean, survey = trials.survey()
        exploration = Exploration(plan, survey.kinds, tried=Counter([CLEAN]))
        if clean.failed:
            exploration.finding = Finding(_foremost(clean.failed), 1, CLEAN, clean.disturbance)
        else:
            _search(
                exploration,
                play,
                islice(strategies.proposals(survey, mix, plan.seed), runs - 1),
                runs,
                watcher,
            )
    return exploration


def _search(
    exploration: Exploration,
    play: Play,
    proposals: Iterable[tuple[str, Disturbance]],
    runs: int,
    watcher: Watcher,
) -> None:
    named, to_play = tee(proposals)
    for (strategy, _), outcome in zip(named, play(each for _, each in to_play), strict=True):
        exploration.tried[strategy] += 1
        exploration.covered |= outcome.kinds & exploration.kinds
        watcher.update(f"Run {exploration.runs:,} of {runs:,}", exploration.runs / runs)
        if failed := _broken(outcome):
            watcher.update("Shrinking a finding", None)
            shrunk = _shrink(play, outcome.disturbance, check := _foremost(failed))
            exploration.finding = Finding(check, exploration.runs, strategy, shrunk)
            return
        exploration.set_aside.update(["time_limit"] if outcome.overran else outcome.failed[:1])


def _broken(outcome: Outcome) -> list[str]:
    return [] if outcome.overran else [check for check in outcome.failed if check not in _BY_THE_WAY]


def _foremost(failed: list[str]) -> str:
    return min(failed, key=lambda check: check not in _FIRST)


def _shrink(play: Play, found: Disturbance, check: str) -> Disturbance:
    def first_to_fail(candidates: Iterable[Disturbance]) -> Disturbance:
        return next((each.disturbance for each in play(candidates) if check in _broken(each)), found)

    # There are at most three, so every smaller set can be tried, the smallest first.
    fewer = (
        some for size in range(1, len(found.injections)) for some in combinations(found.injections, size)
    )
    found = first_to_fail(Disturbance(injections=some) for some in fewer)
    for stall in found.injections:
        if isinstance(stall, Stall):
            found = first_to_fail(_shorter(found, stall))
    return found


def _shorter(found: Disturbance, stall: Stall) -> Iterator[Disturbance]:
    for seconds in (each for each in _LENGTHS if each < stall.seconds):
        short = stall.model_copy(update={"seconds": seconds})
        yield Disturbance(injections=tuple(short if each == stall else each for each in found.injections))
