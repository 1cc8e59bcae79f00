"""What a workflow is made of: states, actions and transitions, kept as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Literal, Self

#: A condition may test these two in place of a field: the event type, and the execution context.
EVENT, CONTEXT = "@event", "@context"

Operator = Literal["is", "isnot", "anyof", "noneof", "<", "<=", ">", ">="]


class Trigger(StrEnum):
    ENTRY = "ONENTRY"
    EXIT = "ONEXIT"
    BEFORE_SUBMIT = "BEFORESUBMIT"
    AFTER_SUBMIT = "AFTERSUBMIT"


@dataclass(frozen=True)
class Condition:
    field: str
    operator: Operator
    #: None stands for an empty field. `anyof` and `noneof` take a list.
    value: Any
    #: Whether a select is compared by its text, and not by its ID.
    by_text: bool = False


@dataclass(frozen=True)
class Either:
    """Holds when all the conditions of one alternative do."""

    alternatives: Sequence["Conditions"]


Conditions = Sequence[Condition | Either]


@dataclass(frozen=True)
class SetFieldValue:
    field: str
    value: Any = None
    #: In place of a value: the time at which the action runs.
    now: bool = False
    trigger: str = Trigger.ENTRY
    when: Conditions = ()
    #: In place of a value: that of another field.
    from_field: str = ""


@dataclass(frozen=True)
class CustomAction:
    """Runs a workflow action script."""

    script: str
    trigger: str = Trigger.ENTRY
    when: Conditions = ()
    #: The field that takes what the script returns.
    result_field: str = ""
    #: The script's parameters, set as fields are.
    settings: Sequence[SetFieldValue] = ()


@dataclass(frozen=True)
class ReturnUserError:
    text: str
    trigger: str = Trigger.ENTRY
    when: Conditions = ()


Action = SetFieldValue | CustomAction | ReturnUserError


@dataclass(frozen=True)
class Transition:
    """With neither a button nor a trigger, it is taken as soon as its conditions hold."""

    to: str
    button: str = ""
    label: str = ""
    trigger: str = ""
    when: Conditions = ()


@dataclass(frozen=True)
class State:
    name: str
    actions: Sequence[Action] = ()
    transitions: Sequence[Transition] = ()
    #: Whether the workflow ends here, so that a later save may start it again.
    exits: bool = False


@dataclass(frozen=True)
class Definition:
    #: A record enters at the first.
    states: Sequence[State]
    #: It enters on any save while these hold.
    when: Conditions = ()
    trigger: str = Trigger.BEFORE_SUBMIT
    #: The workflow's own fields by ID, each declared as a script's parameter is.
    fields: Mapping[str, Any] = field(default_factory=dict)

    def state(self, name: str) -> State | None:
        return next((state for state in self.states if state.name == name), None)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**_members(data))


# Each kind of part is known by a member that no later kind has.
_KINDS: dict[str, type] = {
    "alternatives": Either,
    "operator": Condition,
    "script": CustomAction,
    "text": ReturnUserError,
    "to": Transition,
    "actions": State,
    "field": SetFieldValue,
}
_HOLD_PARTS = ("states", "actions", "transitions", "when", "alternatives", "settings")


def _members(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _part(value) if name in _HOLD_PARTS else value for name, value in data.items()}


def _part(data: Any) -> Any:
    if not isinstance(data, Mapping):
        return [_part(each) for each in data]
    return next(kind for member, kind in _KINDS.items() if member in data)(**_members(data))
