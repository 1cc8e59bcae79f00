"""The search itself: a clean run, disturbed runs until one fails, and the shrinking of that one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from orchestrator.rehearsal.explore import strategies
from orchestrator.rehearsal.explore.detours import Detours
from orchestrator.rehearsal.explore.processes import spread
from orchestrator.rehearsal.explore.shrinking import Play, shrink
from orchestrator.rehearsal.explore.survey import Kind
from orchestrator.rehearsal.explore.trials import UNTRIED, Outcome, Trials
from orchestrator.rehearsal.injections import Disturbance
from orchestrator.rehearsal.rehearsal import Plan, Watcher

RUNS = 200
SMALL = 6
CLEAN = "clean"
# What a round of runs shows is used only in the next, so that the order in which they end cannot matter.
ROUND, DETOURS_IN_A_ROUND = 50, 15

# When one of these fails, the other checks have read books that mean nothing.
_FIRST = ("all_simulated", "searches_supplied", "settled")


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

    def note(self, strategy: str, outcome: Outcome) -> None:
        self.tried[strategy] += 1
        if not outcome.broken and (outcome.overran or outcome.failed):
            self.set_aside["time_limit" if outcome.overran else outcome.failed[0]] += 1
        else:
            self.covered |= outcome.struck & self.kinds


def small(plan: Plan) -> Plan:
    """With a handful of records, doubled until the scenario's own faults strike and its actors have work."""
    records = max(SMALL, plan.flow.options_of(plan.scenario)["records"].low)
    while records < plan.options["records"]:
        smaller = replace(plan, options={**plan.options, "records": records})
        if UNTRIED.isdisjoint(Trials(smaller)(Disturbance()).failed):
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
            return replace(exploration, finding=Finding(_foremost(clean.failed), 1, CLEAN, Disturbance()))
        proposals = strategies.proposals(survey, mix, plan.seed)
        for strategy, outcome in _rounds(play, proposals, Detours(trials, clean, mix, plan.seed), runs - 1):
            exploration.note(strategy, outcome)
            watcher.update(f"Run {exploration.runs:,} of {runs:,}", exploration.runs / runs)
            if outcome.broken:
                watcher.update("Shrinking a finding", None)
                shrunk = shrink(play, survey, outcome.disturbance, check := _foremost(outcome.broken))
                return replace(exploration, finding=Finding(check, exploration.runs, strategy, shrunk))
    return exploration


def _rounds(
    play: Play, proposals: Iterator[strategies.Proposal], detours: Detours, runs: int
) -> Iterator[tuple[str, Outcome]]:
    while runs:
        chosen = list(islice(detours.proposals(), DETOURS_IN_A_ROUND))
        if not (chosen := [*chosen, *islice(proposals, ROUND - len(chosen))][:runs]):
            return
        runs -= len(chosen)
        for (strategy, _), outcome in zip(chosen, play(each for _, each in chosen), strict=True):
            detours.note(outcome)
            yield strategy, outcome


def _foremost(failed: list[str]) -> str:
    return min(failed, key=lambda check: check not in _FIRST)
