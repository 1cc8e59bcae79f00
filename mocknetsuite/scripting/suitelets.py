"""Calling a Suitelet, for a browser, a program or an actor."""

from functools import partial

from mocknetsuite.scripting import addresses, latency, library, session
from mocknetsuite.scripting.execution import deployed, execute
from mocknetsuite.scripting.http import ServerRequest, ServerResponse, SuiteletContext
from mocknetsuite.scripting.models import Deployment, ScriptType
from mocknetsuite.scripting.steps import step


def deployments() -> list[Deployment]:
    return deployed(ScriptType.SUITELET, "")


def find(script_id: int | str, deployment_id: int | str) -> Deployment:
    return addresses.find(ScriptType.SUITELET, script_id, deployment_id)


def call(deployment: Deployment, request: ServerRequest) -> ServerResponse:
    context, acting = SuiteletContext(request, ServerResponse()), session.current()
    acting.redirect = ""
    execute(deployment, "onRequest", partial(_serve, deployment, context))
    context.response.location = acting.redirect
    return context.response


def _serve(deployment: Deployment, context: SuiteletContext) -> None:
    with step("onRequest", seconds=latency.SUITELET) as event:
        event.detail = context.request.method
    if (on_request := library.entry_points(deployment.script.source).on_request) is None:
        raise library.missing_entry_point("onRequest")
    on_request(context)
