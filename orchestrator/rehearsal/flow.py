"""The shape that every flow has, and the registry of flows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mocknetsuite.errors import InputError
from mocknetsuite.scripting import library
from mocknetsuite.scripting.bundles import Bundle
from orchestrator.drivers.simulated import Simulation
from orchestrator.rehearsal import scratch
from orchestrator.rehearsal.options import PROCESSORS, Option, Options, resolve

if TYPE_CHECKING:
    from orchestrator.rehearsal.rehearsal import Rehearsal

#: Whatever a scenario's `play` returns for its checks: which records are its own, for one.
Cast = TypeVar("Cast")

DEFAULT_VARIANT = "hardened"


@dataclass(frozen=True)
class Violation:
    problem: str
    record_type: str = ""
    record_id: int | None = None
    #: Other records, by type and ID, whose steps belong in its story.
    related: Sequence[tuple[str, int]] = ()
    #: The tasks at fault, where no record is.
    tasks: Sequence[int] = ()


@dataclass(frozen=True)
class Check(Generic[Cast]):
    """Reads the books, and never a script's own claim of success."""

    name: str
    #: What is true when it holds.
    description: str
    find: Callable[[Cast], Iterable[Violation]]


@dataclass(frozen=True, kw_only=True)
class Scenario(Generic[Cast]):
    id: str
    description: str
    #: Makes the records, arms the faults and starts the actors. No time passes meanwhile.
    play: Callable[["Rehearsal"], Cast]
    checks: Sequence[Check[Cast]]
    #: Its own options, and those of the flow to which it gives another default.
    options: Mapping[str, Option] = field(default_factory=dict)
    #: Counts for the report, by label.
    figures: Callable[[Cast], Mapping[str, Any]] = lambda cast: {}
    #: How much of the work is done, from 0 to 1.
    progress: Callable[[Cast], float] | None = None
    #: When to judge, for a scenario that never goes quiet.
    judge_after: Callable[[Options], timedelta] | None = None
    #: Why a pass would prove nothing, where that is so.
    doubts: Callable[[Cast], Iterable[str]] = lambda cast: ()
    #: A cap on steps in place of the usual one.
    max_steps: Callable[[Options], int | None] = lambda options: None


@dataclass(frozen=True)
class Variant:
    description: str
    #: A module whose `SCRIPTS` has the entry points by script ID.
    code: ModuleType


@dataclass(frozen=True, kw_only=True)
class Rehearsable(ABC):
    """A built-in flow, or a team's own rehearsal."""

    id: str
    #: The first is the default.
    scenarios: Sequence[Scenario[Any]]
    options: Mapping[str, Option]

    @abstractmethod
    def variant(self, name: str | None) -> str: ...

    @abstractmethod
    def words(self, variant: str) -> list[str]:
        """What names it on a command line."""

    @property
    @abstractmethod
    def script_ids(self) -> list[str]: ...

    def account(self, seed: int, max_steps: int) -> AbstractContextManager[Simulation]:
        return scratch.account(seed, max_steps)

    def scenario(self, name: str | None) -> Scenario[Any]:
        by_id = {scenario.id: scenario for scenario in self.scenarios}
        if name and name not in by_id:
            raise InputError.unknown("scenario", name, by_id)
        return by_id[name] if name else self.scenarios[0]

    def options_of(self, scenario: Scenario[Any]) -> dict[str, Option]:
        options = {**self.options, **scenario.options}
        options.setdefault("processors", PROCESSORS)
        return options


@dataclass(frozen=True, kw_only=True)
class Flow(Rehearsable):
    title: str
    #: What goes wrong in production, in two sentences.
    incident: str
    variants: Mapping[str, Variant]
    bundle: Callable[[str, Options], Bundle]
    #: Fills the demo account.
    demo: Callable[[Random], None]

    def variant(self, name: str | None) -> str:
        if (name := name or DEFAULT_VARIANT) not in self.variants:
            raise InputError.unknown("variant", name, self.variants)
        return name

    def words(self, variant: str) -> list[str]:
        return [self.id, "--variant", variant]

    def default_bundle(self, variant: str) -> Bundle:
        return self.bundle(variant, resolve(self.options, {}))

    @property
    def script_ids(self) -> list[str]:
        return sorted({script for variant in self.variants.values() for script in variant.code.SCRIPTS})


_flows: dict[str, Flow] = {}


def source(flow_id: str, variant: str, script_id: str) -> str:
    return f"{flow_id}/{variant}/{script_id}"


def register(flow: Flow) -> None:
    _flows[flow.id] = flow
    for name, variant in flow.variants.items():
        for script_id, entry_points in variant.code.SCRIPTS.items():
            library.register(source(flow.id, name, script_id), entry_points)


def all_flows() -> list[Flow]:
    return list(_flows.values())


def named(flow_id: str) -> Flow:
    if flow_id not in _flows:
        raise InputError.unknown("flow", flow_id, _flows)
    return _flows[flow_id]
