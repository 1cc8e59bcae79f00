"""Stalls and restarts that are injected into a simulated rehearsal, within what NetSuite could really do."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from mocknetsuite import world
from mocknetsuite.account import trace
from mocknetsuite.account.trace import Step
from mocknetsuite.errors import Interrupted
from mocknetsuite.scripting import session
from mocknetsuite.scripting.governance import Budget
from mocknetsuite.scripting.models import Stage
from orchestrator.engine import faults
from orchestrator.engine.lease import Meddler
from orchestrator.engine.models import Actor, Fault, Job

#: How much of a time limit a stall may fill. The rest is for what the call has still to do.
SHARE_OF_LIMIT = 0.9

# Outside any script, a job may stall for as long as one call of its stage may last, in all.
_CALLS: dict[str, str] = {
    Stage.GET_INPUT: "getInputData",
    Stage.MAP: "map",
    Stage.SHUFFLE: "map",
    Stage.REDUCE: "reduce",
    Stage.SUMMARIZE: "summarize",
    Stage.EXECUTE: "execute",
}


class Strict(BaseModel, frozen=True, strict=True, extra="forbid"):
    """Part of a replay file."""


class Place(Strict, frozen=True):
    """A sort of step that one party takes. Others' steps do not count, so their stalls do not move it."""

    #: An actor, or a stage of a deployment.
    who: str
    moment: Fault.Moment
    call: str
    record_type: str
    script: str
    entry_point: str

    @classmethod
    def of(cls, moment: Fault.Moment, step: Step, work: Job | Actor) -> Self:
        return cls(
            who=f"{Stage(work.stage).label} of {work.task.deployment.scriptid}"
            if isinstance(work, Job)
            else work.name,
            moment=moment,
            call=step.call,
            record_type=step.record_type,
            script=step.script,
            entry_point=step.entry_point,
        )


class _Injection(Strict, frozen=True):
    place: Place
    #: Which of the steps at that place, from 1.
    nth: int = Field(ge=1)


class Stall(_Injection, frozen=True):
    kind: Literal["stall"] = "stall"
    seconds: int = Field(ge=1)


class Restart(_Injection, frozen=True):
    kind: Literal["restart"] = "restart"


Injection = Annotated[Stall | Restart, Field(discriminator="kind")]


class Disturbance(Strict, frozen=True):
    """All that sets one run of a plan apart from another."""

    injections: tuple[Injection, ...] = ()
    #: Seeds the jitter. With 0 it is the plan's own.
    jitter: int = 0


@dataclass(frozen=True)
class Strike:
    #: As it happened: a stall may be shorter than was asked for.
    injection: Injection
    step: Step
    at: datetime
    #: The last event in the trace by then.
    last_event: int


class Injector(Meddler):
    """Carries out a disturbance, once."""

    def __init__(self, disturbance: Disturbance | None = None) -> None:
        self.disturbance = disturbance or Disturbance()
        self.jitter = self.disturbance.jitter
        self.strikes: list[Strike] = []
        self._calls = {injection.place.call for injection in self.disturbance.injections}
        self._seen: Counter[Place] = Counter()
        self._allowances: dict[Job | Actor, Budget] = {}
        # Each stall, with the budgets of the scripts that it held up, innermost last.
        self._stalls: list[tuple[int, list[Budget]]] = []

    def meddle(self, moment: Fault.Moment, step: Step, work: Job | Actor) -> float:
        if step.call not in self._calls:
            return 0
        return self.strike_if_due(*self.count(moment, step, work), step, work)

    def strike_if_due(self, place: Place, nth: int, step: Step, work: Job | Actor) -> int:
        due = (each for each in self.disturbance.injections if (each.place, each.nth) == (place, nth))
        return self._strike(injection, step, work) if (injection := next(due, None)) else 0

    def count(self, moment: Fault.Moment, step: Step, work: Job | Actor) -> tuple[Place, int]:
        self._seen[place := Place.of(moment, step, work)] += 1
        return place, self._seen[place]

    def budgets(self, work: Job | Actor) -> list[Budget]:
        """Those that a stall here would count against."""
        if scripts := session.current().executions:
            return [script.budget for script in scripts]
        # An actor may be held up for as long as one request may last, in all.
        own = Budget.of(_CALLS[work.stage] if isinstance(work, Job) else "onRequest")
        return [self._allowances.setdefault(work, own)]

    def room(self, budgets: list[Budget]) -> int:
        """The longest stall that they can all take."""
        return int(min(SHARE_OF_LIMIT * budget.seconds - self._used(budget) for budget in budgets))

    @property
    def stalled(self) -> timedelta:
        return timedelta(seconds=sum(seconds for seconds, _ in self._stalls))

    @property
    def overran(self) -> bool:
        """Whether a script that was held up went on to pass its time limit."""
        return any(self._used(budget) > budget.seconds for _, held in self._stalls for budget in held)

    def _used(self, budget: Budget) -> float:
        # The platform charges a stall to the innermost script alone, and to no allowance.
        is_allowance = any(budget is own for own in self._allowances.values())
        uncharged = sum(
            seconds
            for seconds, held in self._stalls
            if any(budget is each for each in (held if is_allowance else held[:-1]))
        )
        return budget.seconds_used + uncharged

    def _strike(self, injection: Injection, step: Step, work: Job | Actor) -> int:
        # A job that is only unwinding after a restart is no place for another fault.
        session.current().supervisor.before_commit()
        if isinstance(injection, Restart):
            if isinstance(work, Job):
                self.strikes.append(Strike(injection, step, world.now(), trace.last_id()))
                faults.restart_server()
                raise Interrupted
            return 0
        if (seconds := min(injection.seconds, self.room(budgets := self.budgets(work)))) < 1:
            return 0
        self._stalls.append((seconds, budgets))
        stall = injection.model_copy(update={"seconds": seconds})
        self.strikes.append(Strike(stall, step, world.now(), trace.last_id()))
        return seconds
