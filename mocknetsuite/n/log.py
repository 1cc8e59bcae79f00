"""N/log."""

from mocknetsuite.scripting import logs
from mocknetsuite.scripting.contexts import Shown
from mocknetsuite.scripting.models import LogLevel
from mocknetsuite.scripting.steps import api


@api
def debug(title: Shown = None, details: Shown = None) -> None:
    logs.write(LogLevel.DEBUG, title, details)


@api
def audit(title: Shown = None, details: Shown = None) -> None:
    logs.write(LogLevel.AUDIT, title, details)


@api
def error(title: Shown = None, details: Shown = None) -> None:
    logs.write(LogLevel.ERROR, title, details)


@api
def emergency(title: Shown = None, details: Shown = None) -> None:
    logs.write(LogLevel.EMERGENCY, title, details)
