"""Script code. A script record names Python that is registered here, or JavaScript in the File Cabinet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting import contexts
from mocknetsuite.scripting.http import SuiteletContext


@dataclass(frozen=True, kw_only=True)
class EntryPoints:
    """What a SuiteScript module returns from `define`."""

    api_version: str = "2.1"

    get_input_data: Callable[[contexts.InputContext], Any] | None = None
    map: Callable[[contexts.MapContext], Any] | None = None
    reduce: Callable[[contexts.ReduceContext], Any] | None = None
    summarize: Callable[[contexts.Summary], Any] | None = None
    #: None is not the same as 0: without one, every pair that a restart cuts short runs again.
    retry_count: int | None = None
    exit_on_error: bool = False

    execute: Callable[[contexts.ScheduledContext], Any] | None = None
    before_load: Callable[[contexts.RecordContext], Any] | None = None
    before_submit: Callable[[contexts.RecordContext], Any] | None = None
    after_submit: Callable[[contexts.RecordContext], Any] | None = None
    on_action: Callable[[contexts.RecordContext], Any] | None = None
    on_request: Callable[[SuiteletContext], Any] | None = None

    #: A RESTlet's get and delete take the URL's parameters, and its post and put the body.
    get: Callable[[Any], Any] | None = None
    post: Callable[[Any], Any] | None = None
    put: Callable[[Any], Any] | None = None
    delete: Callable[[Any], Any] | None = None


_sources: dict[str, EntryPoints] = {}
_file_runner: Callable[[str], EntryPoints]


def set_file_runner(runner: Callable[[str], EntryPoints]) -> None:
    global _file_runner
    _file_runner = runner


def register(source: str, entry_points: EntryPoints) -> None:
    _sources[source] = entry_points


def entry_points(source: str) -> EntryPoints:
    if source.startswith("/"):
        return _file_runner(source)
    try:
        return _sources[source]
    except KeyError:
        raise SuiteScriptError("MODULE_DOES_NOT_EXIST", f"Module does not exist: {source}") from None


def missing_entry_point(needed: str) -> SuiteScriptError:
    return SuiteScriptError("SSS_MISSING_ENTRY_POINT", f"The script must define {needed}.")
