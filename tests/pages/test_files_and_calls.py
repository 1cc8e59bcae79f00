import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from mocknetsuite.account.models import Email
from mocknetsuite.admin.parts import list_url, page_url
from mocknetsuite.cabinet import files, folders
from mocknetsuite.cabinet.models import File, Folder
from mocknetsuite.n import email, file, https
from mocknetsuite.outside.models import Call
from mocknetsuite.records.models import VendorBill
from orchestrator.console import people
from tests.pages.support import visit
from tests.support import bill, refused

MARKUP = "<script>alert(1)</script>"


def follow(page, label):
    return html.unescape(re.search(rf'href="([^"]+)">{label}<', page.html)[1])


def upload(pages, name, content, **typed):
    page = visit(pages, follow(visit(pages, page_url(Folder, -15)), "Upload a file"))
    return page.save("entry", file=SimpleUploadedFile(name, content), **typed)


def test_an_upload_is_shown_as_text_and_never_served_as_html(pages):
    page = upload(pages, "page.html", MARKUP.encode(), internal_id=4711)

    assert MARKUP in page.text
    assert MARKUP not in page.html
    assert follow(page, "Download") == file.load("SuiteScripts/page.html").url
    response = pages.get(file.load(4711).url)
    assert response.getvalue() == MARKUP.encode()
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == 'attachment; filename="page.html"'


def test_an_upload_that_is_refused_changes_nothing(pages):
    upload(pages, "a.csv", b"kept")

    assert "Name a folder" in upload(pages, "a.csv", b"lost", folder="/").text
    assert "under another ID" in upload(pages, "a.csv", b"lost", internal_id=9).text
    assert files.read("/SuiteScripts/a.csv") == b"kept"


def test_a_folder_is_made_with_a_chosen_id_and_deleted_once_it_is_empty(pages):
    form = visit(pages, follow(visit(pages, list_url(Folder)), "New folder"))
    page = form.save("entry", name="Exports", internal_id=632)
    file_id = files.write("/Exports/a.csv", b"")

    assert file.load(file_id).folder == 632
    assert "has the ID 632" in form.save("entry", name="Other", internal_id=632).text
    assert "dependent records" in page.press("Delete").text
    visit(pages, page_url(File, file_id)).press("Delete").press("Delete")
    assert folders.find(["Exports"]) is None


def test_an_operator_cannot_write_files(pages):
    people.prepare()
    pages.force_login(people.add("olive", "operator"))

    assert "Upload a file" not in visit(pages, page_url(Folder, -15)).text
    assert pages.post(f"{list_url(File)}add/").status_code == 403


@pytest.mark.parametrize("query", ["", "?id=9", "?id=x"])
def test_the_url_of_no_file_is_not_found(pages, query):
    assert pages.get(f"/{files.MEDIA_PATH}{query}").status_code == 404


def test_a_call_with_no_rule_leads_to_writing_one(pages):
    with refused("NOT_SIMULATED"):
        https.post("https://shop.example/orders?page=1", MARKUP)
    page = visit(pages, page_url(Call, Call.objects.get().pk))

    visit(pages, follow(page, "Add a rule for it")).save("httprule_form", headers="", body="made")

    assert MARKUP in page.text
    assert MARKUP not in page.html
    assert https.post("https://shop.example/orders?page=2").body == "made"


def test_the_outbox_shows_attachments_and_related_records(pages):
    email.send(
        *(-5, "a@example.com", "Hello", "Body"),
        reply_to="desk@example.com",
        attachments=[file.create("a.html", "HTMLDOC", MARKUP)],
        related_records={"transactionId": bill(), "activityId": 3},
    )

    page = visit(pages, page_url(Email, Email.objects.get().pk))

    assert "desk@example.com" in page.text
    assert visit(pages, follow(page, "transaction 1")).url == page_url(VendorBill, 1)
    assert pages.get(follow(page, "a.html")).getvalue() == MARKUP.encode()
