"""Workflows. One is skipped whole if it has a part that is not simulated and could change a record."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mocknetsuite.errors import InputError
from mocknetsuite.records import schema
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.scripting import parameters
from mocknetsuite.scripting.models import Script, ScriptType, Workflow
from mocknetsuite.scripting.suiteflow import (
    EVENT,
    Action,
    Condition,
    Conditions,
    CustomAction,
    Definition,
    ReturnUserError,
    SetFieldValue,
    State,
    Transition,
    Trigger,
)
from mocknetsuite.suitescript.loading.ledger import Ledger
from mocknetsuite.suitescript.loading.sdf import conditions, fields, nodes
from mocknetsuite.suitescript.loading.sdf.conditions import Scope
from mocknetsuite.suitescript.loading.sdf.nodes import Node

_IN_THE_BROWSER = (
    "BEFOREUSEREDIT",
    "BEFOREFIELDEDIT",
    "AFTERFIELDEDIT",
    "AFTERFIELDSOURCING",
    "BEFOREUSERSUBMIT",
)
_CHANGE_NO_RECORD = [
    "confirm",
    "gotopage",
    "gotorecord",
    "lockrecord",
    "removebutton",
    "sendemail",
    "sendcampaignemail",
    "setdisplaylabel",
    "setdisplaytype",
    "setfieldmandatory",
    "showmessage",
]
_NOW = ("{today}", "{now}", "sysdate", "current_date", "current_timestamp")
# Assumed: a workflow in Testing runs for everyone, and one that is not initiating does not run at all.
_RUNNING = ("RELEASED", "TESTING")


def install(node: Node, ledger: Ledger) -> None:
    known, listed = schema.record_types(), [nodes.last_id(each) for each in node.words("recordtypes")]
    if not (types := [each for each in listed if each in known]):
        raise InputError(f"Its record type, {', '.join(listed) or 'which is blank'}, is not simulated.")
    if lacking := [each for each in listed if each not in known]:
        ledger.note(node, f"{node.id} is loaded without {', '.join(lacking)}, which is not simulated.")
    declared = node.all(".//workflowcustomfield") + node.all(".//workflowstatecustomfield")
    own = {each["id"]: each for each in fields.as_parameters(declared, ledger)}
    reader = _Reader(node, Scope([known[each] for each in types], own), ledger)
    details = {
        "name": (node.text("name") or node.id)[:200],
        "record_type": ",".join(types),
        "released": node.text("releasestatus").upper() in _RUNNING and not node.flag("isinactive"),
        "definition": reader.definition().to_json(),
    }
    ledger.define(Workflow, node, details)


@dataclass(frozen=True)
class _Placed:
    """An action, with the conditions of the groups that it is in."""

    node: Node
    trigger: str
    groups: tuple[Node, ...] = ()


class _Reader:
    def __init__(self, node: Node, scope: Scope, ledger: Ledger) -> None:
        self._node, self._scope, self._ledger = node, scope, ledger
        self._states = node.all("workflowstates/workflowstate")
        names = {each.id: (each.text("name") or each.id)[:60] for each in self._states}
        counts = Counter(names.values())
        self._names = {key: name if counts[name] == 1 else key[-60:] for key, name in names.items()}

    def definition(self) -> Definition:
        node = self._node
        if node.all("recurrence/*"):
            raise InputError("It runs on a schedule, which is not simulated.")
        if not self._states:
            raise InputError("It has no states.")
        # Assumed: a record enters at the first state in the file. A workflow that starts before a record is
        # loaded, or on any trigger, starts before it is submitted.
        after = node.text("inittriggertype").upper() == Trigger.AFTER_SUBMIT
        when = [*self._events(), *conditions.read(node, self._scope, "init")]
        trigger = Trigger.AFTER_SUBMIT if after else Trigger.BEFORE_SUBMIT
        return Definition([self._state(each) for each in self._states], when, trigger, self._scope.own)

    def _events(self) -> Conditions:
        on_create, on_update = self._node.flag("initoncreate"), self._node.flag("initonvieworupdate")
        if on_update:
            return [] if on_create else [Condition(EVENT, "isnot", "create")]
        return [Condition(EVENT, "anyof", ["create"] if on_create else [])]

    def _state(self, node: Node) -> State:
        placed = [
            each
            for group in node.all("workflowactions")
            for each in _actions_in(group, group.element.get("triggertype", "").upper())
        ]
        buttons = {each.node.id: each for each in placed if each.node.tag == "addbuttonaction"}
        actions = [
            action for each in placed if each.node.id not in buttons and (action := self._action(each))
        ]
        listed = node.all("workflowtransitions/workflowtransition")
        transitions = [move for each in listed if (move := self._transition(each, buttons))]
        # Assumed: a workflow ends in a state with no transitions, unless Do Not Exit Workflow is set.
        exits = not listed and not node.flag("donotexitworkflow")
        return State(self._names[node.id], actions, transitions, exits)

    def _transition(self, node: Node, buttons: dict[str, _Placed]) -> Transition | None:
        if (target := self._names.get(nodes.last_id(node.text("tostate")))) is None:
            raise InputError(f"{node.id} leads to a state that it does not have.")
        if node.text("waitforworkflow") or node.text("scheduledelay"):
            raise InputError(f"{node.id} waits for a delay or another workflow, which is not simulated.")
        when = conditions.read(node, self._scope)
        if button_id := nodes.last_id(node.text("buttonaction")):
            if (button := buttons.get(button_id)) is None:
                return None
            return Transition(target, button_id, button.node.text("label"), when=[*self._when(button), *when])
        trigger = node.text("triggertype").upper()
        return Transition(target, trigger=trigger and _server_trigger(node, trigger), when=when)

    def _action(self, placed: _Placed) -> Action | None:
        node = placed.node
        if placed.trigger in _IN_THE_BROWSER or node.tag.removesuffix("action") in _CHANGE_NO_RECORD:
            self._ledger.note(
                node, f"{self._node.id} is loaded without {node.id}, a {node.tag} at {placed.trigger}."
            )
            return None
        action: Action
        match node.tag:
            case "setfieldvalueaction":
                action = self._setting(node, self._target(node.text("field")))
            case "customaction":
                action = self._custom(node)
            case "returnusererroraction":
                action = ReturnUserError(node.text("errortext"))
            case _:
                raise InputError(f"{node.id} is a {node.tag}, which is not simulated.")
        return replace(action, trigger=_server_trigger(node, placed.trigger), when=self._when(placed))

    def _custom(self, node: Node) -> CustomAction:
        script_id = nodes.last_id(node.text("scripttype"))
        if not (script := Script.objects.filter(scriptid=script_id, type=ScriptType.WORKFLOW_ACTION).first()):
            raise InputError(f"{node.id} runs {script_id}, which is not loaded.")
        declared, settings = {each["id"]: each for each in script.parameters}, []
        for each in node.all("parametersettings/parametersetting"):
            name = nodes.last_id(each.text("targetparameter"))
            settings.append(
                self._setting(each, parameters.as_field(declared.get(name) or parameters.inferred(name)))
            )
        result = node.text("resultfield")
        return CustomAction(script_id, result_field=result and self._target(result).id, settings=settings)

    def _setting(self, node: Node, field: Field) -> SetFieldValue:
        formula, day = node.text("valueformula"), node.text("valuedate")
        if formula.lower() in _NOW or day.upper() == "TODAY":
            return SetFieldValue(field.id, now=True)
        if unknown := formula or day or node.text("valuejoinfield"):
            raise InputError(f"It sets {field.id} from {unknown[:200]}, which is not simulated.")
        if other := node.text("valuefield"):
            return SetFieldValue(field.id, from_field=self._scope.field(other).id)
        if field.type == FieldType.CHECKBOX:
            return SetFieldValue(field.id, node.flag("valuechecked"))
        text = node.text("valueselect") or node.text("valuemultiselect") or node.text("valuetext")
        return SetFieldValue(field.id, conditions.checked(field, text))

    def _target(self, written: str) -> Field:
        if (field := self._scope.field(written)).computed:
            raise InputError(f"It sets {field.id}, which the save works out.")
        return field

    def _when(self, placed: _Placed) -> Conditions:
        return [each for node in (*placed.groups, placed.node) for each in conditions.read(node, self._scope)]


def _actions_in(group: Node, trigger: str, groups: tuple[Node, ...] = ()) -> Iterator[_Placed]:
    for node in group.all():
        if node.tag.endswith(("action", "actiongroup")) and not node.flag("isinactive"):
            if node.tag == "workflowactiongroup":
                yield from _actions_in(node, trigger, (*groups, node))
            else:
                yield _Placed(node, trigger, groups)


def _server_trigger(node: Node, trigger: str) -> str:
    if trigger not in list(Trigger):
        raise InputError(f"{node.id} runs at {trigger or 'no trigger'}, which is not simulated.")
    return trigger
