"""Who is acting on this thread, and which scripts are running for them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from random import Random
from typing import Any

from mocknetsuite import db, world
from mocknetsuite.account import trace
from mocknetsuite.account.roles import SYSTEM, Identity
from mocknetsuite.account.trace import Step
from mocknetsuite.scripting.governance import Budget
from mocknetsuite.scripting.models import Deployment


class Supervisor:
    """The engine's hold on a job or an actor. A person's request has this one, which does nothing."""

    def before_step(self, step: Step) -> float:
        """Return how many seconds to stall for, or raise."""
        return 0.0

    def after_step(self, step: Step) -> float:
        """The same, once the step's work is committed."""
        return 0.0

    def resting(self, seconds: float) -> None:
        """Hear that nothing will happen here for that long."""

    def cut_off(self, outage: BaseException) -> None:
        """Hear that the database failed in a step, which may or may not have been committed."""

    def before_commit(self) -> None:
        """Raise `Interrupted` if the work may not go on."""


@dataclass
class Execution:
    """One call of one script's entry point."""

    deployment: Deployment
    entry_point: str
    params: Mapping[str, Any]
    identity: Identity
    budget: Budget
    #: The record that a user event or a workflow action runs on.
    record_type: str = ""
    record_id: int | None = None
    #: The record that it last loaded, saved or failed on.
    touched: tuple[str, int] | None = None
    #: The file and line that its JavaScript has reached.
    line: str = ""
    percent_complete: float = 0

    def __post_init__(self) -> None:
        self.script_id = self.deployment.script.scriptid

    @property
    def subject(self) -> tuple[str, int | None]:
        """The record that its log lines and errors most likely concern."""
        own = (self.record_type, self.record_id)
        return own if self.record_id else self.touched or own


@dataclass
class Session:
    #: The name under which its steps are traced.
    actor: str
    base_identity: Identity = SYSTEM
    #: The source of jitter. Without one, as for a person's request, steps take no time.
    random: Random | None = None
    supervisor: Supervisor = field(default_factory=Supervisor)
    executions: list[Execution] = field(default_factory=list)
    running_workflows: set[int] = field(default_factory=set)
    #: Modelled time spent so far.
    seconds: float = 0.0
    #: The scheme and host of a person's request, and where a script has asked that they be sent next.
    origin: str = ""
    redirect: str = ""

    @property
    def execution(self) -> Execution | None:
        return self.executions[-1] if self.executions else None

    @property
    def identity(self) -> Identity:
        return self.executions[-1].identity if self.executions else self.base_identity

    @property
    def context(self) -> str:
        # A user event is told what set it off, which is how scripts tell the UI from an import.
        callers = [self.base_identity, *(execution.identity for execution in self.executions)]
        return next(caller.context for caller in reversed(callers) if caller.context != "USEREVENT")

    def dice(self, purpose: str) -> Random:
        """Randomness for a script. A job's follows from the seed, whenever its run began."""
        # The trace tells apart two calls by one person on a clock that stands still.
        occasion = self.random.random() if self.random else f"{self.actor} {world.now()}"
        return world.current().random(f"{purpose} {occasion} {trace.last_id()}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with db.transaction():
            yield
            self.supervisor.before_commit()


_current: ContextVar[Session] = ContextVar("session")


@contextmanager
def acting(session: Session) -> Iterator[Session]:
    token = _current.set(session)
    try:
        yield session
    finally:
        _current.reset(token)


def current() -> Session:
    try:
        return _current.get()
    except LookupError:
        raise RuntimeError("Nobody is acting: call this inside `with acting(Session(name))`.") from None
