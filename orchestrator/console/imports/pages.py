"""Choose a file, see what it would become, and import it."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from mocknetsuite.admin.acting import OPERATE
from mocknetsuite.admin.parts import Button, Panel, badge, record_link, short, wrapped
from mocknetsuite.importing.exports import Report
from orchestrator.console.background import Runs
from orchestrator.console.imports.forms import ImportForm
from orchestrator.console.imports.runs import Import, Upload

_runs: Runs[Import] = Runs()


@permission_required(OPERATE, raise_exception=True)
def page(request: HttpRequest) -> HttpResponse:
    run = _runs.latest(request)
    given = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ImportForm(*given, initial=run.asked if run else {}, file_name=run.upload.name if run else "")
    if form.is_valid():
        if _runs.start(lambda: _asked_for(request, form, run)):
            return redirect("console:import")
        form.add_error(None, "A file is being imported already. Try again when that has ended.")
    running = bool(run and run.is_running)
    context = {
        "title": "Import CSV",
        "form": form,
        "run": run,
        "running": running,
        "button": Button("Stop", reverse("console:stop_import")),
        "panels": _panels(run.report) if run and not running else [],
    }
    return TemplateResponse(request, "console/import.html", admin.site.each_context(request) | context)


def stop(request: HttpRequest) -> None:
    _runs.stop(request)


def _asked_for(request: HttpRequest, form: ImportForm, last: Import | None) -> Import:
    asked = dict(form.cleaned_data)
    file = asked.pop("file")
    upload = last.upload if last and not file else Upload(file)
    # A file is imported only once its preview has been shown.
    return Import(request, upload, asked, form.options(preview=bool(file) or "import" not in request.POST))


def _panels(report: Report) -> list[Panel]:
    columns = [
        [number, each["header"], ", ".join(each["fields"]) or badge("Ignored", "wait"), each["ignored"]]
        for number, each in enumerate(report.columns, 1)
    ]
    panels = [
        Panel("Errors", [], [[wrapped(each)] for each in report.errors]),
        Panel("Notes", [], [[wrapped(each)] for each in report.remarks]),
        Panel("Columns", ["", "Header", "Field", "Why not"], columns),
        _table("The first records", [(each, each["values"]) for each in report.first_records], report),
        _table(
            "Their lines", [(each, line) for each in report.first_records for line in each["lines"]], report
        ),
    ]
    return [panel for panel in panels if panel.rows]


def _table(title: str, rows: list[tuple[dict[str, Any], dict[str, str]]], report: Report) -> Panel:
    fields = list(dict.fromkeys(field for _, values in rows for field in values))

    def named(record: dict[str, Any]) -> str:
        text = short(f"{record['type']} {record['id']}")
        return record_link(record["type"], record["id"], text) if report.is_kept else text

    cells = [
        [named(record), *(short(values.get(each, "")[:80]) for each in fields)] for record, values in rows
    ]
    return Panel(title, ["Record", *fields], cells)
