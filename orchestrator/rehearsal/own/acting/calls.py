"""The actions that set scripts off: a button, a task, a Suitelet and a RESTlet."""

from typing import Any

from mocknetsuite.n import task
from mocknetsuite.records import store
from mocknetsuite.scripting import latency, parameters, restlets, saving, steps, suitelets, tasks
from mocknetsuite.scripting.http import ServerRequest
from mocknetsuite.scripting.models import Deployment, ScriptType, Workflow, WorkflowInstance
from orchestrator.rehearsal.own import lookups
from orchestrator.rehearsal.own.format import actions
from orchestrator.rehearsal.own.format.places import Place, unknown
from orchestrator.rehearsal.own.names import Doing, Item, as_text


def press(action: actions.Press, place: Place) -> Doing:
    record_type = lookups.record_type(action.record, place / "record")
    buttons = [
        (workflow, state.name, move)
        for workflow in Workflow.objects.filter(released=True).order_by("pk")
        if set(workflow.record_types) & set(record_type.names)
        for state in workflow.parsed.states
        for move in state.transitions
        if move.button
    ]
    # One label may stand for another button in each state.
    named = {
        (workflow.pk, state): (workflow.scriptid, move.button)
        for workflow, state, move in buttons
        if action.press.lower() in (move.button.lower(), move.label.lower())
    }
    if not named:
        labels = [move.label or move.button for _, _, move in buttons]
        raise (place / "press").error(unknown(f"{record_type.id} button", action.press, labels))

    def doing(item: Item) -> int:
        record_id = store.INTERNAL_ID.clean(item.filled(action.id))
        states = WorkflowInstance.objects.filter(record_id=record_id).values_list("workflow", "state")
        shown = [named[each] for each in sorted(states) if each in named]
        workflow_id, button = (shown or list(named.values()))[0]
        saving.run_workflow(record_type.id, record_id, workflow_id, button=button)
        return int(record_id)

    return doing


def submit(action: actions.Submit, place: Place) -> Doing:
    script = lookups.script(action.submit, place / "submit", ScriptType.MAP_REDUCE, ScriptType.SCHEDULED)
    deployments = lookups.deployments(script, action.deployment, place / "deployment")
    lookups.parameters(script, action.params, place / "params")

    def on_demand(item: Item) -> None:
        task.create(
            script.type, script.scriptid, action.deployment or None, item.filled(action.params)
        ).submit()

    def save_and_execute(item: Item) -> None:
        # Whatever its status, as there is no other way to try a deployment that is Scheduled or in Testing.
        with steps.step("Task.submit", seconds=latency.SUBMIT, writes=True) as event:
            queued = tasks.run_now(deployments[0], parameters.stored(script, item.filled(action.params)))
            event.submitted_task, event.detail = queued.pk, f"{queued} on {deployments[0].scriptid}"

    can_submit = any(each.status == Deployment.Status.NOT_SCHEDULED for each in deployments)
    return on_demand if can_submit else save_and_execute


def configure(action: actions.Configure, place: Place) -> Doing:
    known = Deployment.objects.select_related("script").order_by("pk")
    if not (found := list(known.filter(scriptid=action.configure.lower()))):
        ids = [each.scriptid for each in known]
        raise (place / "configure").error(unknown("deployment", action.configure, ids))
    # Two scripts may each have a customdeploy1, and then the parameters tell which is meant.
    deployment = max(
        found, key=lambda each: sum(one["id"] in action.params for one in each.script.parameters)
    )
    lookups.parameters(deployment.script, action.params, place / "params")

    def doing(item: Item) -> None:
        deployment.refresh_from_db(fields=["parameters"])
        deployment.parameters |= parameters.stored(deployment.script, item.filled(action.params))
        deployment.save(update_fields=["parameters"])

    return doing


def suitelet(action: actions.Suitelet, place: Place) -> Doing:
    address = _address(action.suitelet, ScriptType.SUITELET, action, place)

    def doing(item: Item) -> None:
        method, params, content_type, body = _request(action, item)
        headers = dict.fromkeys(["Content-Type", "content-type"], content_type) if body else {}
        request = ServerRequest(method, params | address, headers=headers, body=body)
        suitelets.call(suitelets.find(address["script"], address["deploy"]), request)

    return doing


def restlet(action: actions.Restlet, place: Place) -> Doing:
    address = _address(action.restlet, ScriptType.RESTLET, action, place)

    def doing(item: Item) -> None:
        method, params, content_type, body = _request(action, item)
        restlets.answer(method, params | address, content_type, body)

    return doing


def _address(script_id: str, kind: ScriptType, action: actions.Request, place: Place) -> dict[str, str]:
    script = lookups.script(script_id, place / kind.name.lower(), kind)
    deployment = lookups.deployments(script, action.deployment, place / "deployment")[0]
    return {"script": script.scriptid, "deploy": deployment.scriptid}


def _request(action: actions.Request, item: Item) -> tuple[str, dict[str, str], str, str]:
    params = {name: _form_value(value) for name, value in item.filled(action.params).items()}
    if action.body is None:
        return action.method or "GET", params, restlets.JSON, ""
    content_type = restlets.TEXT if isinstance(action.body, str) else restlets.JSON
    return action.method or "POST", params, content_type, as_text(item.filled(action.body))


def _form_value(value: Any) -> str:
    if isinstance(value, bool):
        return "T" if value else "F"
    return "" if value is None else as_text(value)
