"""What a workflow is made of: states, actions and transitions, kept as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Literal, Self

from mocknetsuite.records.types import Draft


class Trigger(StrEnum):
    ENTRY = "ONENTRY"
    EXIT = "ONEXIT"
    BEFORE_SUBMIT = "BEFORESUBMIT"
    AFTER_SUBMIT = "AFTERSUBMIT"


@dataclass(frozen=True)
class Condition:
    field: str
    operator: Literal["is", "isnot"]
    #: None stands for an empty field.
    value: Any

    def holds(self, draft: Draft) -> bool:
        field = draft.type.field(self.field)
        same: bool = draft.values.get(field.id) == field.clean(self.value)
        return same == (self.operator == "is")


@dataclass(frozen=True)
class SetFieldValue:
    field: str
    value: Any = None
    #: In place of a value: the time at which the action runs.
    now: bool = False
    trigger: str = Trigger.ENTRY
    when: Sequence[Condition] = ()


@dataclass(frozen=True)
class CustomAction:
    """Runs a workflow action script."""

    script: str
    trigger: str = Trigger.ENTRY
    when: Sequence[Condition] = ()


@dataclass(frozen=True)
class Transition:
    """With neither a button nor a trigger, it is taken as soon as its conditions hold."""

    to: str
    button: str = ""
    label: str = ""
    trigger: str = ""
    when: Sequence[Condition] = ()


@dataclass(frozen=True)
class State:
    name: str
    actions: Sequence[SetFieldValue | CustomAction] = ()
    transitions: Sequence[Transition] = ()


@dataclass(frozen=True)
class Definition:
    #: A record enters at the first.
    states: Sequence[State]
    #: It enters on any save while these hold.
    when: Sequence[Condition] = ()

    def state(self, name: str) -> State:
        return next(state for state in self.states if state.name == name)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        def build(kind: type[Any], item: Mapping[str, Any]) -> Any:
            return kind(**{**item, "when": [Condition(**condition) for condition in item["when"]]})

        states = [
            State(
                state["name"],
                [
                    build(CustomAction if "script" in item else SetFieldValue, item)
                    for item in state["actions"]
                ],
                [build(Transition, item) for item in state["transitions"]],
            )
            for state in data["states"]
        ]
        return cls(states, [Condition(**condition) for condition in data["when"]])


def all_hold(conditions: Sequence[Condition], draft: Draft) -> bool:
    return all(condition.holds(draft) for condition in conditions)
