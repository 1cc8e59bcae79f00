"""User event scripts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mocknetsuite.records.types import Draft
from mocknetsuite.scripting import latency, library, session
from mocknetsuite.scripting.contexts import RecordContext
from mocknetsuite.scripting.execution import deployed, execute
from mocknetsuite.scripting.library import EntryPoints
from mocknetsuite.scripting.models import Deployment, ScriptType
from mocknetsuite.scripting.steps import step
from mocknetsuite.scripting.views import RecordView


def before_load(draft: Draft, event_type: str) -> None:
    for deployment, code in _scripts(draft, event_type):
        _run(deployment, "beforeLoad", code.before_load, draft, RecordContext(event_type, RecordView(draft)))


def before_submit(draft: Draft, event_type: str) -> None:
    for deployment, code in _scripts(draft, event_type):
        context = RecordContext(event_type, RecordView(draft), old_record(draft))
        _run(deployment, "beforeSubmit", code.before_submit, draft, context)


def after_submit(draft: Draft, event_type: str) -> None:
    # Documented: the scripts that also define beforeSubmit run their afterSubmit first.
    for deployment, code in sorted(
        _scripts(draft, event_type), key=lambda script: script[1].before_submit is None
    ):
        context = RecordContext(event_type, RecordView(draft, read_only=True), old_record(draft))
        _run(deployment, "afterSubmit", code.after_submit, draft, context)


def old_record(draft: Draft) -> RecordView | None:
    return RecordView(draft.stored, read_only=True) if draft.stored else None


def _scripts(draft: Draft, event_type: str) -> list[tuple[Deployment, EntryPoints]]:
    # Documented: user events do not chain: what one of them saves fires none.
    # Assumed: what a workflow action saves does fire them, unless a user event set the workflow off.
    running = session.current().executions
    if any(execution.deployment.script.type == ScriptType.USER_EVENT for execution in running):
        return []
    context = session.current().context
    deployments = [
        each for each in deployed(ScriptType.USER_EVENT, draft.type.id) if each.hears(event_type, context)
    ]
    return [(deployment, library.entry_points(deployment.script.source)) for deployment in deployments]


def _run(
    deployment: Deployment,
    entry_point: str,
    function: Callable[[RecordContext], Any] | None,
    draft: Draft,
    context: RecordContext,
) -> None:
    if function:
        execute(deployment, entry_point, partial(_start, entry_point, function, context), record=draft)


def _start(entry_point: str, function: Callable[[RecordContext], Any], context: RecordContext) -> None:
    with step(entry_point, seconds=latency.USER_EVENT):
        pass
    function(context)
