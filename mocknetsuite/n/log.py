"""N/log."""

from typing import Any

from mocknetsuite.scripting import logs
from mocknetsuite.scripting.models import LogLevel
from mocknetsuite.scripting.steps import api


@api
def debug(title: Any, details: Any = None) -> None:
    logs.write(LogLevel.DEBUG, title, details)


@api
def audit(title: Any, details: Any = None) -> None:
    logs.write(LogLevel.AUDIT, title, details)


@api
def error(title: Any, details: Any = None) -> None:
    logs.write(LogLevel.ERROR, title, details)


@api
def emergency(title: Any, details: Any = None) -> None:
    logs.write(LogLevel.EMERGENCY, title, details)
