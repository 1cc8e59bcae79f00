"""The types that a script needs for declaring its entry points."""

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.contexts import (
    InputContext,
    MapContext,
    RecordContext,
    ReduceContext,
    ScheduledContext,
    StageSummary,
    Summary,
)
from mocknetsuite.scripting.http import ServerRequest, SuiteletContext
from mocknetsuite.scripting.library import EntryPoints
from mocknetsuite.scripting.views import RecordView

__all__ = [
    "EntryPoints",
    "InputContext",
    "MapContext",
    "RecordContext",
    "RecordView",
    "ReduceContext",
    "ScheduledContext",
    "ServerRequest",
    "StageSummary",
    "SuiteScriptError",
    "SuiteletContext",
    "Summary",
]
