from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db.models import F

from mocknetsuite.account.models import Event
from mocknetsuite.admin.parts import list_url, page_url, record_url
from mocknetsuite.n import log
from mocknetsuite.n import task as n_task
from mocknetsuite.outside.models import Call
from mocknetsuite.scripting.models import LogEntry, Task
from orchestrator.drivers.models import ServedHour
from orchestrator.engine import quiet
from orchestrator.engine.models import Actor, Failure, Job, Pair
from orchestrator.flows.approval.models import BulkApproval
from orchestrator.rehearsal import borrowing, copying, snapshots
from orchestrator.rehearsal import flow as flows
from orchestrator.upkeep import pruning, tasks
from tests.engine.support import post_bill
from tests.flows.support import played
from tests.pages.support import visit
from tests.support import bill, map_reduce, run, submit

HISTORY = (Event, LogEntry, Call, Job, Pair, Failure, Actor)


@pytest.fixture(autouse=True)
def keeping_a_day(pages, settings, tmp_path, monkeypatch):
    settings.KEEP_DAYS, settings.DATA_FOLDER = 1, tmp_path
    monkeypatch.setattr(pruning, "BATCH", 7)
    monkeypatch.setattr(pruning, "PAUSE", 0)


def serve_for(account, hours):
    for _ in range(hours):
        account.sleep(1)
        ServedHour.objects.update(ended_at=F("ended_at") - timedelta(hours=1))
        tasks.prune()


def billing():
    def map_key(context):
        log.audit("Posting", context.key)
        if context.key == "2":
            raise ValueError("No such vendor")
        post_bill(context)

    return map_reduce(get_input_data=lambda context: [1, 2, 3], map=map_key)


def rows(models):
    return {model: list(model.objects.order_by("pk").values_list()) for model in models}


def test_history_goes_after_its_days_and_everything_else_stays(account):
    task = run(account, billing())
    Call.objects.create(at=account.now(), method="GET", url="https://shop.example", task=task.pk)
    others = [model for model in copying.models() if model not in HISTORY]
    history = rows(HISTORY)
    assert all(history[model] for model in HISTORY if model is not Actor)

    serve_for(account, 24)
    assert rows(HISTORY) == history
    bill("1.00")
    recent = run(account, task.deployment)
    kept = rows(others)
    serve_for(account, 1)

    for model in (Event, LogEntry, Call, Job, Pair, Failure):
        assert not model.objects.filter(task=task.pk).exists(), model
    assert recent.pairs.exists()
    assert recent.log.count() >= 3
    assert rows(others) == kept


def test_neither_a_fast_forward_nor_time_on_the_shelf_nor_a_second_beat_ages_history(account):
    run(account, billing())
    history = rows(HISTORY)
    tasks.prune()
    account.sleep(90 * 86_400)
    ServedHour.objects.update(ended_at=F("ended_at") - timedelta(days=90))

    for _ in range(30):
        tasks.prune()

    assert rows(HISTORY) == history


def test_a_restored_snapshot_has_its_days_again(account):
    task = run(account, billing())
    snapshots.save("before")
    serve_for(account, 25)
    assert not task.jobs.exists()

    snapshots.restore("before")
    serve_for(account, 24)

    assert task.jobs.exists()
    assert not hasattr(Task.objects.get(pk=task.pk), "pruned")


def test_forever_keeps_everything(account, settings):
    task, settings.KEEP_DAYS = run(account, billing()), None
    serve_for(account, 26)

    assert task.jobs.exists()


def test_an_unfinished_task_keeps_its_history_and_finishes(account):
    task = submit(billing())
    while not LogEntry.objects.exists():
        account.sleep(0.05)
    history = rows([LogEntry, Job, Pair])
    account.sleep(0.001)

    pruning.prune(0)

    assert rows([LogEntry, Job, Pair]) == history
    account.sleep(600)
    assert Task.objects.get(pk=task.pk).status == "COMPLETE"


def test_nothing_is_pruned_under_a_live_rehearsal_unless_it_has_died(account):
    task = run(account, billing())
    borrowing.borrow(flows.named("cleanup"))
    account.sleep(1)

    pruning.prune(0)
    assert task.jobs.exists()

    serve_for(account, 25)
    assert not task.jobs.exists()


def test_scripts_and_the_wait_for_quiet_are_told_the_same_afterwards(account):
    start, task = account.now(), run(account, billing())

    def told():
        status = n_task.check_status(task.taskid)
        counts = [
            status.get_total_map_count(),
            status.get_total_output_count(),
            status.get_pending_map_count(),
        ]
        return status.status, counts, status.get_current_total_size(), quiet.due_at(start, timedelta(0))

    before = told()
    call_command("prune", keep_days=0, stdout=(said := StringIO()))

    assert "keys: 5" in said.getvalue()
    assert told() == before
    assert before[1] == [3, 2, 0]


def test_pages_say_what_was_pruned_and_draw_the_same_conclusions(account, pages):
    played(account, "approval", "naive", records=30)
    bulk, posted = page_url(BulkApproval, BulkApproval.objects.get().pk), bill("1.00")
    facts = pages.get(bulk).context["facts"]
    assert "lost" in facts["Approvals lost"]
    account.sleep(1)

    pruning.prune(0)

    assert not Actor.objects.exists()
    assert pages.get(bulk).context["facts"] == facts
    visit(pages, "/admin/")
    assert "0, at most 0 a minute" in pages.get("/admin/").text
    assert "were pruned" in pages.get(page_url(Task, Task.objects.first().pk)).text
    lists = [list_url(model) for model in (Event, LogEntry, Call, Job, Pair, Failure)]
    for url in ("/admin/", *lists, record_url("vendorbill", posted)):
        assert "was pruned" in pages.get(url, follow=True).text, url
