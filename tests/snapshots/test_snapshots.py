import gzip
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.db import connection

from mocknetsuite.account import kept
from mocknetsuite.account.models import Clock, Event
from mocknetsuite.admin import credentials
from mocknetsuite.admin.models import AccessToken
from mocknetsuite.admin.parts import page_url
from mocknetsuite.errors import InputError
from mocknetsuite.records import opening, schema, store
from mocknetsuite.records.models import Entity, Transaction
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.console import people
from orchestrator.drivers.live import clock
from orchestrator.rehearsal import borrowing, copying, snapshots
from tests.engine.support import post_bill
from tests.pages.support import visit
from tests.support import bill, custom_field, map_reduce, run, scheduled, submit, vendor

PAGE = "/console/snapshots/"
#: Saved by the first release that had snapshots. Never make it again: people have such files.
OLDEST = Path(__file__).with_name("oldest.sqlite3.gz")


@pytest.fixture(autouse=True)
def data_folder(pages, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"


def file_of(name):
    return snapshots.folder() / f"{name}.sqlite3"


def names():
    return {each.name for each in snapshots.listed()}


def vendors():
    return set(Entity.objects.filter(type="vendor").values_list("title", flat=True))


def everything():
    models = copying.models(with_history=True)
    return {model: list(model.objects.order_by("pk").values_list()) for model in models}


def posting_bills(count):
    return map_reduce(get_input_data=lambda context: list(range(count)), map=post_bill)


def test_a_restore_brings_back_what_was_saved_and_saves_what_it_replaces():
    first = bill("12.34")
    before = everything()
    snapshots.save("one-bill")
    custom_field("custbody_later", "TEXT", "vendorbill")
    second = bill("5.00", custbody_later="kept")

    replaced = snapshots.restore("one-bill")

    assert everything() == before
    assert not schema.record_type("vendorbill").has("custbody_later")
    assert bill() == second == first + 1
    assert (replaced, snapshots.restore(replaced)) == ("before-restore-1", "before-restore-2")
    assert store.load("vendorbill", second).values["custbody_later"] == "kept"


def test_no_table_that_stays_behind_points_at_one_that_is_replaced():
    replaced = set(copying.models(with_history=True))

    assert {link.related_model for model in replaced for link in model._meta.related_objects} <= replaced


def test_history_goes_with_the_records_that_it_names(account, pages):
    deployment = posting_bills(2)
    kept_task = run(account, deployment)
    snapshots.save("one-run")
    events, later_task = Event.objects.count(), run(account, deployment)

    snapshots.restore("one-run")

    assert (list(Task.objects.all()), Event.objects.count()) == ([kept_task], events)
    assert "2 × Bill" in visit(pages, page_url(Task, kept_task.pk)).text
    assert run(account, deployment).pk > later_task.pk


def test_a_running_task_commits_nothing_after_a_restore(account):
    task = submit(deployment := posting_bills(40))
    while not Transaction.objects.exists():
        account.sleep(1)
    snapshots.save("midway")
    posted = Transaction.objects.count()

    snapshots.restore("midway")
    account.run_until_quiet()

    task.refresh_from_db()
    assert (task.status, Transaction.objects.count()) == ("FAILED", posted)
    assert run(account, deployment).status == "COMPLETE"


def test_schedules_resume_from_now_and_caches_are_emptied(account):
    scheduled(lambda context: None, status="SCHEDULED", repeat_minutes=60)
    snapshots.save("hourly")
    account.sleep(5 * 3600)
    kept.put(("cache", "rate"), "1.1")

    snapshots.restore("hourly")

    assert account.now() < Deployment.objects.get().next_due <= account.now() + timedelta(hours=1)
    assert kept.get(("cache", "rate")) is None


def test_the_clock_catches_up_with_a_snapshot_and_never_goes_back(account):
    clock.set_speed(0)
    snapshots.save("early")
    account.sleep(86_400)
    snapshots.save("late")

    for name in ("late", "early"):
        snapshots.restore(name)
        assert Clock.objects.get().reading == account.now()


def test_a_snapshot_holds_no_credentials_and_a_restore_keeps_them(pages):
    credentials.issue(token := AccessToken(name="Nightly", user=User.objects.get()))
    pages.post(f"{PAGE}save/", {"name": "start"})
    held = file_of("start").read_bytes()

    page = visit(pages, PAGE).press("Restore")

    assert token.token_hash.encode() not in held
    assert pages.session.session_key.encode() not in held
    assert b"auth_user" not in held
    assert file_of("start").stat().st_mode & 0o077 == 0
    assert "What it replaced is saved as before-restore-1." in page.text
    assert AccessToken.objects.get() == token
    assert "Deleted the snapshot before-restore-1." in page.press("Delete").text
    assert names() == {"start"}


def test_only_an_administrator_reaches_snapshots(pages):
    snapshots.save("start")
    people.prepare()
    pages.force_login(people.add("ola", "operator"))

    assert pages.get(PAGE).status_code == 403
    for verb in ("save", "restore", "delete"):
        assert pages.post(f"{PAGE}{verb}/", {"name": "start"}).status_code == 403


@pytest.mark.parametrize("act", [snapshots.save, snapshots.restore, snapshots.delete])
def test_a_name_cannot_leave_the_folder(act):
    for name in ("", "..", "../sandbox", "/tmp/x", "a/b", "a\\b", ".hidden", "a\n", "a\0", "x" * 61):
        with pytest.raises(InputError, match="A snapshot's name is up to 60 letters"):
            act(name)


def test_a_snapshot_is_overwritten_only_when_asked():
    snapshots.save("start")
    vendor("Later")
    with pytest.raises(InputError, match="already a snapshot 'start'"):
        snapshots.save("start")
    with pytest.raises(InputError, match=r"no snapshot 'strat'\. Choose from: start\."):
        snapshots.restore("strat")

    snapshots.save("start", replace=True)
    snapshots.restore("start")

    assert vendors() == {"Later"}


def from_the_future(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'records', '9999_new', '2040-01-01')")


def without_a_table(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("DROP TABLE records_sequence")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (from_the_future, "saved by a newer suitelab"),
        (without_a_table, "is damaged: no such table"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "is damaged"),
        (lambda file: file.write_text("Not a database at all. " * 20), "is damaged"),
        (lambda file: file.write_bytes(b""), "is not a snapshot"),
    ],
)
def test_a_file_that_cannot_be_restored_changes_nothing(spoil, message):
    snapshots.save("start")
    spoil(file_of("start"))
    vendor("Later")

    with pytest.raises(InputError, match=message):
        snapshots.restore("start")

    assert (vendors(), names()) == ({"Later"}, {"start"})


def test_an_interrupted_save_or_restore_loses_nothing(monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    snapshots.save("start")
    held = file_of("start").read_bytes()
    vendor("Later")
    before = everything()

    monkeypatch.setattr(opening, "additions", [interrupt])
    with pytest.raises(KeyboardInterrupt):
        snapshots.restore("start")
    monkeypatch.setattr(clock, "start_at", interrupt)
    with pytest.raises(KeyboardInterrupt):
        snapshots.save("start", replace=True)

    assert (everything(), file_of("start").read_bytes()) == (before, held)


def test_nothing_is_saved_while_a_live_rehearsal_has_the_sandbox():
    def save_from_another_connection():
        with closing(connection):
            snapshots.save("start")

    with borrowing.one_at_a_time(), ThreadPoolExecutor() as other:
        refusal = other.submit(save_from_another_connection).exception()

    assert "A live rehearsal or run is using the sandbox" in str(refusal)


def test_the_oldest_snapshot_still_opens(account):
    snapshots.folder().mkdir(parents=True)
    file_of("oldest").write_bytes(held := gzip.decompress(OLDEST.read_bytes()))

    snapshots.restore("oldest")

    saved = store.load("vendorbill", store.find("vendorbill", "kept"))
    assert (str(saved.values["total"]), saved.values["custbody_reference"]) == ("12.34", "Zürich")
    assert run(account, Deployment.objects.get()).status == "COMPLETE"
    assert file_of("oldest").read_bytes() == held
