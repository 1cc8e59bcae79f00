"""A preview or an import, on a thread of its own, so that no request waits for a large file."""

import threading
from contextlib import closing
from contextvars import copy_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError, connection
from django.http import HttpRequest

from mocknetsuite.admin.acting import did, person
from mocknetsuite.errors import InputError
from mocknetsuite.importing import exports


class Upload:
    """Kept from the preview for the import, and deleted when nothing refers to it."""

    def __init__(self, file: UploadedFile) -> None:
        self.name = file.name or ""
        self._folder = TemporaryDirectory(prefix="suitelab-import-")
        self.path = Path(self._folder.name, "upload.csv")
        with self.path.open("wb") as kept:
            kept.writelines(file.chunks())


class Run:
    """Its progress is kept here, since nothing that it writes can be read until it commits."""

    def __init__(
        self, request: HttpRequest, upload: Upload, asked: dict[str, Any], options: exports.Options
    ) -> None:
        self.upload, self.asked, self.options = upload, asked, options
        self.report, self.stopping = exports.Report(), False
        self.doing, self.done = "Reading", 0
        self.total: int | None = None
        self.problem = "It ended with an error inside suitelab. The server's output has the details."
        self.thread = threading.Thread(target=copy_context().run, args=[self._work, request], daemon=True)
        self.thread.start()

    def _work(self, request: HttpRequest) -> None:
        with closing(connection):
            try:
                with person(request):
                    exports.run(
                        self.asked["type"], self.upload.path, self.options, self.report, self._progress
                    )
                self.problem = ""
            except (InputError, DatabaseError) as error:
                self.problem = f"{error} {self.report.left_behind}"
            if self.report.is_kept:
                did(request, f"Imported {self.upload.name}: {self.report.summary}", say=False)

    def _progress(self, doing: str, done: int, total: int | None) -> None:
        self.doing, self.done, self.total = doing, done, total
        if self.stopping:
            raise InputError("It was stopped.")
