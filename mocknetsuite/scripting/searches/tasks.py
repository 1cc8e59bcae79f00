"""N/task's search task, which writes a saved search's results to a file."""

import csv
import io
import re
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any, Protocol, Self, runtime_checkable

from mocknetsuite import world
from mocknetsuite.account.roles import Level
from mocknetsuite.cabinet import files, folders
from mocknetsuite.cabinet.filetypes import type_of
from mocknetsuite.cabinet.models import File
from mocknetsuite.errors import SuiteScriptError, missing_argument, wrong_type
from mocknetsuite.records import store
from mocknetsuite.scripting import latency, session
from mocknetsuite.scripting.files import require
from mocknetsuite.scripting.models import Task
from mocknetsuite.scripting.searches import saved, table
from mocknetsuite.scripting.steps import api, step

# Documented: a search task's submit() costs 100 units.
SUBMIT_UNITS = 100

#: No row is kept for one, so its ID holds all that its status tells: the search and the file.
_TASK_ID = re.compile(r"SEARCH_([0-9]{1,15})_([0-9]{1,15})_[0-9]{20}")


@runtime_checkable
class Dependent(Protocol):
    """A script's task, to be submitted once the file is written."""

    def queue(self) -> Task | None: ...


@dataclass(frozen=True)
class SearchTaskStatus:
    task_id: str
    saved_search_id: int
    file_id: int
    status: str = Task.Status.COMPLETE

    @classmethod
    def of(cls, task_id: str) -> Self | None:
        found = _TASK_ID.fullmatch(str(task_id))
        return cls(task_id, int(found[1]), int(found[2])) if found else None


@dataclass
class SearchTask:
    saved_search_id: int | str | None = None
    file_id: int | str | None = None
    file_path: str | None = None
    id: str | None = None
    _dependents: list[Dependent] = field(default_factory=list)

    @api
    def add_inbound_dependency(self, dependency: Any) -> None:
        if not isinstance(dependency, Dependent):
            raise wrong_type("dependency", "a scheduled script's or a Map/Reduce's task")
        self._dependents.append(dependency)

    @api
    def submit(self) -> str:
        # Assumed: a search task has written its file, and submitted its dependents, when submit() returns.
        with step("SearchTask.submit", units=SUBMIT_UNITS, seconds=latency.SEARCH + latency.FILE) as event:
            self._check()
            acting, search = session.current(), saved.find(self.saved_search_id)
            content = _as_csv(saved.Parts.of(search))
            with acting.transaction():
                file_id = self._write(content)
                for dependent in self._dependents:
                    dependent.queue()
            event.record_type, event.record_id, event.detail = "file", file_id, f"exported {search.scriptid}"
        self.id = f"SEARCH_{search.internalid}_{file_id}_{world.now().astimezone(UTC):%Y%m%d%H%M%S%f}"
        return self.id

    def _check(self) -> None:
        # Reported: a search task is submitted once, and its file or folder must exist.
        if self.id:
            raise SuiteScriptError(
                "CANNOT_RESUBMIT_SUBMITTED_ASYNC_SEARCH_TASK", "This search task has already been submitted."
            )
        if not self.saved_search_id:
            raise missing_argument("SearchTask.submit", "savedSearchId")
        if not (self.file_id or self.file_path):
            raise missing_argument("SearchTask.submit", "fileId/filePath")
        if self.file_id and self.file_path:
            raise SuiteScriptError("PROPERTY_VALUE_CONFLICT", "Set either fileId or filePath, and not both.")

    def _write(self, content: bytes) -> int:
        require(Level.CREATE)
        by = session.current().identity
        if self.file_id:
            if not File.objects.filter(pk=(file_id := store.INTERNAL_ID.clean(self.file_id))).exists():
                raise _absent(f"No file has the ID {file_id}.")
            return files.save({"encoding": "UTF-8"}, content, file_id, by)
        names = folders.split(path := str(self.file_path))
        if not names or path.endswith("/") or folders.find(names):
            raise SuiteScriptError("MUST_IDENTIFY_A_FILE", f"The path {path} must identify a file.")
        if not (folder := folders.find(names[:-1])):
            raise _absent(f"The folder of {path} is not in the File Cabinet.")
        values = {"name": names[-1], "folder": folder, "filetype": type_of(names[-1]), "encoding": "UTF-8"}
        return files.save(values, content, by=by)


def _as_csv(parts: saved.Parts) -> bytes:
    rows = table.all_rows(parts.prepared(session.current().identity))
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([table.headings(parts), *rows])
    return text.getvalue().encode()


def _absent(which: str) -> SuiteScriptError:
    return SuiteScriptError("THAT_RECORD_DOES_NOT_EXIST", f"That record does not exist. {which}")
