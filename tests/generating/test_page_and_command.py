import threading

import pytest
from django.core.management import call_command

from mocknetsuite.admin.parts import list_url, record_url
from mocknetsuite.importing import generating as library
from mocknetsuite.records import schema
from mocknetsuite.records.models import Transaction
from mocknetsuite.records.types import Kind
from orchestrator.console import background, generating, people
from orchestrator.console.models import Action
from orchestrator.rehearsal import installing
from tests.pages.support import visit

PAGE = "/console/generate/"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(background, "PATIENCE", 60)
    monkeypatch.setattr(generating, "_runs", background.Runs())


def test_the_page_generates_and_keeps_what_was_typed_after_a_mistake(pages):
    page = visit(pages, PAGE).save("generate", type="vendorbill", count=4, values="aproval=1")
    assert "There is no vendorbill field 'aproval'" in page.text

    page = page.save("generate", values="approvalstatus=1\r\n\r\namount=5", lines="2")

    assert "Generated 4 × Bill" in page.text
    assert list(Transaction.objects.values_list("approvalstatus", "total")) == [(1, 10)] * 4
    assert Action.objects.get().change_message.startswith("Generated 4 × Bill")


def test_a_long_run_shows_its_progress_and_can_be_stopped(pages, monkeypatch):
    begun = threading.Event()

    def endless(*args, progress, **options):
        while True:
            progress(1_200)
            begun.set()
            threading.Event().wait(0.01)

    monkeypatch.setattr(library, "generate", endless)
    monkeypatch.setattr(background, "PATIENCE", 0)
    again = visit(pages, PAGE).save("generate", type="vendor", count=9_000).save("generate")
    begun.wait(60)
    page = visit(pages, PAGE)
    monkeypatch.setattr(background, "PATIENCE", 60)

    assert "It was stopped. Nothing was generated." in page.press("Stop").text
    assert "Made 1,200 of 9,000." in page.text
    assert "being generated already" in again.text


def test_an_operator_generates_no_files_and_a_viewer_nothing(pages):
    people.prepare()
    pages.force_login(people.add("ola", "operator"))
    assert "Select a valid choice" in visit(pages, PAGE).save("generate", type="file").text

    pages.force_login(people.add("vic", "viewer"))
    assert pages.post(PAGE, {"type": "vendor", "count": 1}).status_code == 403


def test_the_command_says_what_it_made(pages, capsys):

    call_command("generate", "vendorbill", "4", "--set", "approvalstatus=1:3,2:1", "--seed", "7")

    assert (
        capsys.readouterr().out
        == "Generated 4 × Bill with seed 7, internal IDs 1 to 4. They needed 2 × Vendor.\n"
    )
    assert Transaction.objects.filter(approvalstatus=1).count() == 3


def test_the_flows_pages_open_with_generated_records_of_their_types(pages):
    installing.add_demo()
    for each in schema.record_types().values():
        if each.kind is Kind.CUSTOM:
            made = library.generate(each.id, 1)
            assert pages.get(record_url(each.id, made.first_id), follow=True).status_code == 200
            visit(pages, list_url(each.model))
