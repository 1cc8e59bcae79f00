"""A script's deployments."""

from typing import Any

from mocknetsuite.account.models import MOST_PROCESSORS, Role
from mocknetsuite.errors import InputError
from mocknetsuite.records import inference, schema
from mocknetsuite.scripting.models import Deployment, LogLevel, Script, ScriptType
from mocknetsuite.scripting.models.scripts import ALL_RECORDS, CONTEXTS
from mocknetsuite.suitescript.loading.ledger import Ledger
from mocknetsuite.suitescript.loading.sdf import fields, nodes, schedules
from mocknetsuite.suitescript.loading.sdf.nodes import Node

_STATUSES = {status.value: status for status in Deployment.Status}
_LOG_LEVELS = {level.name: level for level in LogLevel}


def settings(node: Node, script: Script, ledger: Ledger) -> dict[str, Any]:
    given = {each.tag: each.text() for each in node.all() if each.text()}
    common = {
        "title": node.text("title")[:200] or script.name,
        # Documented: a deployment whose XML has no status is in Testing.
        "status": node.choice("status", _STATUSES, Deployment.Status.TESTING),
        "is_deployed": node.flag("isdeployed", default=True),
        "log_level": node.choice("loglevel", _LOG_LEVELS, LogLevel.DEBUG),
        "parameters": {
            each["id"]: fields.value_for(each, given[each["id"]], node, ledger)
            for each in script.parameters
            if each["id"] in given
        },
    }
    if common["status"] not in script.statuses:
        raise InputError(f"A {script.get_type_display()} deployment cannot be {common['status']}.")
    if script.runs_as_task:
        return (
            common
            | _processing(node)
            | schedules.settings(node, common["status"] == Deployment.Status.SCHEDULED)
        )
    on_records = _on_records(node, script, ledger) if script.runs_on_records else {}
    return common | on_records | {"run_as_id": _role(node, ledger)}


def contexts(node: Node, element: str) -> list[str]:
    """An export lists every context that NetSuite has, which comes to the same as listing none."""
    listed = [word.upper() for word in node.words(element)]
    return [] if set(CONTEXTS) <= set(listed) else listed


def _processing(node: Node) -> dict[str, Any]:
    # Documented: SDF's default concurrency limit is 1, and it lowers one that is above the account's.
    unlimited = node.has("concurrencylimit") and not node.text("concurrencylimit")
    return {
        "concurrency_limit": None if unlimited else min(node.number("concurrencylimit", 1), MOST_PROCESSORS),
        "buffer_size": node.number("buffersize", 1),
        "yield_after_minutes": node.number("yieldaftermins", 60),
        "submit_all_stages": node.flag("queueallstagesatonce", default=True),
    }


def _on_records(node: Node, script: Script, ledger: Ledger) -> dict[str, Any]:
    if not (record_type := nodes.last_id(node.text("recordtype"))):
        raise InputError("It has no <recordtype>.")
    if record_type not in (*schema.record_types(), ALL_RECORDS) and not inference.may_be_type(record_type):
        ledger.note(node, f"{node.id} never runs, since the record type {record_type} is not simulated.")
    if script.type != ScriptType.USER_EVENT:
        return {"record_type": record_type}
    return {
        "record_type": record_type,
        "event_type": node.text("eventtype").lower(),
        "execution_contexts": contexts(node, "executioncontext"),
    }


def _role(node: Node, ledger: Ledger) -> int | None:
    if not (name := nodes.last_id(node.text("runasrole"))):
        return None
    if (role := Role.objects.filter(scriptid=name).first()) is None:
        ledger.note(node, f"{node.id} runs in its caller's role, since the account has no role {name}.")
    return role.pk if role else None
