"""Calling a Suitelet, for a browser or an actor."""

from functools import partial

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import latency, library
from mocknetsuite.scripting.execution import deployed, execute
from mocknetsuite.scripting.http import Request, Response, SuiteletContext
from mocknetsuite.scripting.models import Deployment, ScriptType
from mocknetsuite.scripting.steps import step


def deployments() -> list[Deployment]:
    return deployed(ScriptType.SUITELET, "")


def find(script_id: int | str, deployment_id: int | str) -> Deployment:
    for deployment in deployments():
        script = deployment.script
        if str(script_id) in (script.scriptid, str(script.pk)) and str(deployment_id) in (
            deployment.scriptid,
            str(deployment.pk),
        ):
            return deployment
    raise SuiteScriptError(
        "SSS_INVALID_SCRIPTLET_ID", "That Suitelet is invalid, disabled, or no longer exists."
    )


def call(deployment: Deployment, request: Request) -> Response:
    context = SuiteletContext(request, Response())
    execute(deployment, "onRequest", partial(_serve, deployment, context))
    return context.response


def _serve(deployment: Deployment, context: SuiteletContext) -> None:
    with step("onRequest", seconds=latency.SUITELET) as event:
        event.detail = context.request.method
    if (on_request := library.entry_points(deployment.script.source).on_request) is None:
        raise library.missing_entry_point("onRequest")
    on_request(context)
