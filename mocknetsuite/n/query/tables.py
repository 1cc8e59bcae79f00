"""The tables of scripts."""

from mocknetsuite.query import catalog, tree
from mocknetsuite.query.columns import RECORD, blank_text, physical
from mocknetsuite.query.tables import Column
from mocknetsuite.records.fields import FieldType
from mocknetsuite.scripting.models import Deployment, LogEntry, LogLevel, Script


def _texts(*names: str) -> dict[str, Column]:
    return {name: blank_text(name) for name in names}


# Reported: SuiteQL reads scripts, their deployments and the execution log, which it calls scriptnote.
_PERMISSION = "ADMI_CUSTOMSCRIPT"
_SCRIPT = physical(FieldType.INTEGER, "script_id")
_LEVEL = tree.translated(tree.column("level", RECORD), {level.value: level.name for level in LogLevel})
catalog.register("script", Script, _PERMISSION, **_texts("scriptid", "name"))
catalog.register(
    "scriptdeployment",
    Deployment,
    _PERMISSION,
    script=_SCRIPT,
    isdeployed=physical(FieldType.CHECKBOX, "is_deployed"),
    **_texts("scriptid", "title", "status"),
)
catalog.register(
    "scriptnote",
    LogEntry,
    _PERMISSION,
    internalid=physical(FieldType.INTEGER, "id"),
    scripttype=_SCRIPT,
    date=physical(FieldType.DATETIMETZ, "at"),
    type=Column.of(FieldType.TEXT, _LEVEL),
    detail=blank_text("details"),
    **_texts("title"),
)
