"""Pages for workflows."""

from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest

from mocknetsuite.admin.base import Pages
from mocknetsuite.admin.parts import Panel
from mocknetsuite.scripting.models import Workflow
from mocknetsuite.scripting.suiteflow import (
    Action,
    Condition,
    Conditions,
    CustomAction,
    Either,
    ReturnUserError,
    SetFieldValue,
    Transition,
)

_OPERATORS = {"isnot": "is not", "anyof": "is any of", "noneof": "is none of"}


@admin.register(Workflow)
class WorkflowPages(Pages):
    section = "Scripting"
    icon = "schema"
    can_add = can_delete = False
    list_display = ("name", "scriptid", "record_type", "released")
    fields = ("name", "scriptid", "record_type", "released")
    readonly_fields = ("name", "scriptid", "record_type")

    def panels(self, request: HttpRequest, obj: Workflow) -> list[Panel]:
        records = dict(obj.instances.values_list("state").annotate(Count("id")))
        rows = [
            [
                state.name,
                "\n".join(map(_action, state.actions)),
                "\n".join(map(_transition, state.transitions)),
                records.get(state.name, 0),
            ]
            for state in obj.parsed.states
        ]
        return [Panel("States", ["State", "Actions", "Transitions", "Records"], rows)]


def _action(action: Action) -> str:
    if isinstance(action, CustomAction):
        what = ", ".join([f"Run {action.script}", *map(_setting, action.settings)])
        what += f", into {action.result_field}" if action.result_field else ""
    elif isinstance(action, ReturnUserError):
        what = f"Refuse with {action.text!r}"
    else:
        what = _setting(action)
    return f"{what} ({action.trigger}){_when(action.when)}"


def _setting(action: SetFieldValue) -> str:
    value = "the time" if action.now else action.from_field or action.value
    return f"Clear {action.field}" if value is None else f"Set {action.field} to {value}"


def _transition(transition: Transition) -> str:
    cause = f"on the button {transition.label}" if transition.button else transition.trigger or "at once"
    return f"To {transition.to}, {cause}{_when(transition.when)}"


def _when(conditions: Conditions) -> str:
    return f", if {_all(conditions)}" if conditions else ""


def _all(conditions: Conditions) -> str:
    return " and ".join(map(_condition, conditions))


def _condition(condition: Condition | Either) -> str:
    if isinstance(condition, Either):
        return f"({' or '.join(map(_all, condition.alternatives))})"
    values = condition.value if isinstance(condition.value, list) else [condition.value]
    shown = ", ".join("empty" if value is None else str(value) for value in values)
    return f"{condition.field.lstrip('@')} {_OPERATORS.get(condition.operator, condition.operator)} {shown}"
