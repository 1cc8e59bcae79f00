"""The admin page and the command."""

import json
import threading
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from mocknetsuite import locks
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.importing import exports
from mocknetsuite.records.models import Entity
from orchestrator.console import background, waiting
from orchestrator.console.imports import pages as import_pages
from tests.importing.support import SAMPLES, sample
from tests.support import user_event

URL = "/console/import/"


@pytest.fixture(autouse=True)
def _no_earlier_run(monkeypatch):
    monkeypatch.setattr(import_pages, "_runs", background.Runs())
    monkeypatch.setattr(background, "PATIENCE", 60)


def post(pages, text=None, **fields):
    file = {"file": SimpleUploadedFile("list.csv", text.encode())} if text else {}
    return pages.post(URL, {"type": "customer", **file, **fields}, follow=True).text


def customers():
    return Entity.objects.filter(type="customer").count()


def command(*arguments):
    out, err, status = StringIO(), StringIO(), 0
    try:
        call_command("importcsv", *arguments, stdout=out, stderr=err)
    except SystemExit as stopped:
        status = stopped.code
    return status, out.getvalue(), err.getvalue()


def test_a_file_is_previewed_and_then_imported(pages):
    preview = post(pages, sample("customers").replace("Balance", "<b>Balance"))

    assert customers() == 0
    for shown in (
        "All 3 records would import",
        "creditlimit",
        "&lt;b&gt;Balance",
        "No field has",
        "Café Müller",
    ):
        assert shown in preview
    assert "3 created" in post(pages, **{"import": "1"})
    assert customers() == 3


def test_a_problem_is_shown_with_the_columns_and_mended_by_an_option(pages):
    page = post(pages, "Name,Date Created\nA,1/2/2026")

    assert "--dates day-first. Nothing was changed." in page
    assert "datecreated" in page
    assert "1 created" in post(pages, dates="day-first", **{"import": "1"})


def test_a_long_import_shows_its_progress_and_can_be_stopped(pages, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()

    def endless(type_id, path, options, report, progress):
        while True:
            progress("Importing", 1200, 5000)
            begun.set()
            go_on.wait(0.01)

    monkeypatch.setattr(exports, "run", endless)
    with monkeypatch.context() as impatient:
        impatient.setattr(background, "PATIENCE", 0)
        pages.post(URL, {"type": "customer", "file": SimpleUploadedFile("list.csv", b"Name")})
    assert begun.wait(60)

    assert "1,200 of 5,000" in pages.get(URL).text
    pages.post(f"{URL}stop/")
    assert "It was stopped. Nothing was changed." in pages.get(URL).text


def test_a_request_that_would_wait_for_an_import_is_told_so(pages, monkeypatch):
    monkeypatch.setattr(waiting, "LOOKS", 1)
    with locks.if_free("bulk"):
        assert pages.post("/console/clock/speed/", {"speed": 2}).status_code == 503
        assert pages.get("/admin/").status_code == pages.get(URL).status_code == 200


def test_a_viewer_may_not_import(pages, django_user_model):
    pages.force_login(django_user_model.objects.create(username="viewer", is_staff=True))

    assert pages.get(URL).status_code == 403


def test_the_command_reports_as_json_and_exits_by_what_happened(account, tmp_path):
    def refuse(context):
        raise SuiteScriptError("NO", "never")

    status, out, _ = command("customer", SAMPLES / "customers.csv", "--json")
    assert (status, json.loads(out)["created"]) == (0, 3)

    user_event("customer", before_submit=refuse)
    status, out, _ = command("customer", SAMPLES / "customers.csv", "--run-scripts")
    assert status == 1
    assert "ignored: No field" in out
    assert "Row 2: never (NO)" in out

    for arguments, cause in [
        (("customer", tmp_path / "none.csv"), "cannot be read"),
        (("file", "x"), "File Cabinet"),
    ]:
        status, out, err = command(*arguments)
        assert (status, out) == (2, "")
        assert cause in err
