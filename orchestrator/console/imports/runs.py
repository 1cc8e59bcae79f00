"""A preview or an import that the page has started."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from mocknetsuite.admin.acting import did, person
from mocknetsuite.importing import exports
from orchestrator.console.background import Run


class Upload:
    """Kept from the preview for the import, and deleted when nothing refers to it."""

    def __init__(self, file: UploadedFile) -> None:
        self.name = file.name or ""
        self._folder = TemporaryDirectory(prefix="suitelab-import-")
        self.path = Path(self._folder.name, "upload.csv")
        with self.path.open("wb") as kept:
            kept.writelines(file.chunks())


class Import(Run):
    def __init__(
        self, request: HttpRequest, upload: Upload, asked: dict[str, Any], options: exports.Options
    ) -> None:
        super().__init__(request)
        self.upload, self.asked, self.options = upload, asked, options
        self.report, self.doing = exports.Report(), "Reading"

    def work(self) -> None:
        try:
            with person(self.request):
                exports.run(self.asked["type"], self.upload.path, self.options, self.report, self.progress)
        finally:
            if self.report.is_kept:
                did(self.request, f"Imported {self.upload.name}: {self.report.summary}", say=False)
