"""The execution log."""

from typing import Any

from mocknetsuite import db, world
from mocknetsuite.scripting import session
from mocknetsuite.scripting.contexts import stringify
from mocknetsuite.scripting.governance import OutOfTime
from mocknetsuite.scripting.models import LogEntry, LogLevel

# Documented: a title is cut at 99 characters and details at 3,999.
MAX_TITLE, MAX_DETAILS = 99, 3_999

_INSERT = db.insert_sql(
    LogEntry, ["at", "script_id", "task_id", "record_type", "record_id", "level", "title", "details"]
)


def write(level: LogLevel, title: Any, details: Any) -> None:
    """A script's own line."""
    if (execution := session.current().execution) and execution.budget.out_of_time:
        raise OutOfTime
    add(level, title, details)


def add(level: LogLevel, title: Any, details: Any) -> None:
    acting = session.current()
    # Documented: the deployment's log level drops the entries below it.
    # Assumed: the account never reaches 100,000 log calls an hour, past which NetSuite raises that level.
    if acting.execution is None or level < acting.execution.deployment.log_level:
        return
    source = [db.timestamp(world.now()), acting.execution.deployment.script_id, acting.identity.task]
    entry = [level.value, _text(title, MAX_TITLE) or "Untitled", _text(details, MAX_DETAILS)]
    with acting.transaction():
        db.execute(_INSERT, [*source, *acting.execution.subject, *entry])


def _text(value: Any, limit: int) -> str:
    # Reported: logging never throws.
    try:
        text = "" if value is None else stringify(value)
    except (TypeError, ValueError):
        text = str(value)
    return db.storable(text[:limit])
