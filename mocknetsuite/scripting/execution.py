"""Calling a script's entry point, within its limits."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from django.db import Error as DatabaseError

from mocknetsuite.account import revision
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.types import Draft
from mocknetsuite.scripting import logs, session, steps
from mocknetsuite.scripting.governance import TIME_LIMIT_EXCEEDED, Budget, OutOfTime
from mocknetsuite.scripting.models import Deployment, LogLevel, ScriptType
from mocknetsuite.scripting.session import Execution

T = TypeVar("T")

_CONTEXTS: dict[str, str] = {
    ScriptType.MAP_REDUCE: "MAPREDUCE",
    ScriptType.SCHEDULED: "SCHEDULED",
    ScriptType.USER_EVENT: "USEREVENT",
    ScriptType.WORKFLOW_ACTION: "WORKFLOW",
    ScriptType.SUITELET: "SUITELET",
}


def execute(
    deployment: Deployment,
    entry_point: str,
    call: Callable[[], T],
    *,
    budget: Budget | None = None,
    params: Mapping[str, Any] | None = None,
    record: Draft | None = None,
) -> T:
    """Run `call` as the deployment's script. Whatever it fails with comes out as a `SuiteScriptError`."""
    acting = session.current()
    execution = Execution(
        deployment,
        entry_point,
        {**deployment.parameters, **(params or {})},
        replace(acting.identity, context=_CONTEXTS[deployment.script.type]),
        budget or Budget.of(entry_point),
        *((record.type.id, record.id) if record else ("", None)),
    )
    acting.executions.append(execution)
    try:
        with revision.pinned():
            return _guarded(call, execution.budget)
    except SuiteScriptError as error:
        steps.trace_error(entry_point, error)
        logs.write(LogLevel.ERROR, error.name, error.message)
        raise
    finally:
        acting.executions.pop()


def deployed(script_type: ScriptType, record_type: str) -> list[Deployment]:
    return _record_deployments().get((script_type, record_type), [])


@revision.cached
def _record_deployments() -> dict[tuple[str, str], list[Deployment]]:
    found: dict[tuple[str, str], list[Deployment]] = {}
    deployments = Deployment.objects.filter(is_deployed=True).exclude(record_type="")
    for deployment in deployments.select_related("script").order_by("pk"):
        found.setdefault((deployment.script.type, deployment.record_type), []).append(deployment)
    return found


def _guarded(call: Callable[[], T], budget: Budget) -> T:
    try:
        result = call()
        if budget.out_of_time:
            raise OutOfTime
    except OutOfTime:
        # Assumed: a script cannot catch its time limit.
        raise SuiteScriptError(TIME_LIMIT_EXCEEDED, "Script Execution Time Exceeded.") from None
    except (SuiteScriptError, DatabaseError):
        raise
    except Exception as error:
        # Assumed: a native error is reported in the same shape, under its own name.
        raise SuiteScriptError(type(error).__name__, str(error)) from error
    return result
