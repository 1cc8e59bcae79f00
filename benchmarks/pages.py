"""How long each list takes to open with 100,000 records and a million trace events, beside the demo alone.

Run as `python -m benchmarks.pages`. It makes its own SQLite sandbox or, with SUITELAB_DATABASE_URL set, fills
that database, which must be empty.
"""

import os
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from typing import Any

import django
from django.db.models import F, Value
from django.db.models.functions import JSONObject

RECORDS, EVENTS, OTHER_ROWS = 100_000, 1_000_000, 100_000
TARGET_SECONDS = 0.5


def grow(model: Any, rows: int, like: str = "1 = 1", **shifted: str) -> None:
    """Copy a table's rows until it has that many. `shifted` columns get the highest value added to them."""
    from mocknetsuite import db

    table, columns = db.table(model), db.columns(model)
    while (count := db.fetch(f"SELECT COUNT(*) FROM {table} WHERE {like}")[0][0]) < rows:
        assert count, f"{table} has nothing to copy"
        values = [
            shifted.get(name, f'"{name}"').format(top=f'(SELECT MAX("{name}") FROM {table})')
            for name in columns
        ]
        copied = f"SELECT {', '.join(values)} FROM {table} WHERE {like} ORDER BY 1 LIMIT %s"
        db.execute(f"INSERT INTO {table} ({db.column_list(columns)}) {copied}", [rows - count])


def fill() -> None:
    from django.db import connection

    from mocknetsuite import db
    from mocknetsuite.account.models import Event
    from mocknetsuite.records.models import Entity, SystemNote, Transaction, TransactionLine
    from mocknetsuite.scripting.models import LogEntry, Task
    from orchestrator.engine.models import Job, Pair
    from orchestrator.flows.picking.models import PickTicket
    from orchestrator.flows.picking.scripts import common as picking

    fresh = {"internalid": "internalid + {top}", "externalkey": "NULL"}
    last = Transaction.objects.latest("pk").pk
    first_report = Transaction.objects.filter(type="expensereport").earliest("pk").pk
    grow(Transaction, RECORDS, "type = 'expensereport'", **fresh)
    line_columns = db.columns(TransactionLine)
    selected = ", ".join(
        "t.internalid" if name == "transaction_id" else f'l."{name}"' for name in line_columns
    )
    db.execute(
        f"INSERT INTO {db.table(TransactionLine)} ({db.column_list(line_columns)}) SELECT {selected} "
        f"FROM {db.table(Transaction)} t, {db.table(TransactionLine)} l "
        "WHERE t.internalid > %s AND l.transaction_id = %s",
        [last, first_report],
    )
    grow(Entity, RECORDS, "type = 'vendor'", **fresh)
    grow(PickTicket, RECORDS, f"type = '{picking.TICKET}'", **fresh)
    # An order each, but for a hundred that were picked twice.
    order = F("pk") % (RECORDS - 100)
    fields = {picking.TICKET_ORDER: order, picking.TICKET_BATCH: Value(1)}
    PickTicket.objects.update(data=JSONObject(**fields))
    # Older with each doubling, as a long history is.
    earlier = (
        """"at" - interval '1 day'""" if connection.vendor == "postgresql" else """datetime("at", '-1 day')"""
    )
    grow(Event, EVENTS, at=earlier)
    grow(SystemNote, 3 * OTHER_ROWS)
    grow(Task, OTHER_ROWS // 5, "finished_at IS NOT NULL")
    grow(Job, OTHER_ROWS, "finished_at IS NOT NULL")
    for model in (LogEntry, Pair):
        grow(model, OTHER_ROWS)
    db.analyze()


def urls() -> list[str]:
    from django.contrib import admin

    from mocknetsuite.account.models import Event
    from mocknetsuite.admin.parts import list_url, record_url
    from mocknetsuite.records.models import ExpenseReport, SystemNote
    from orchestrator.flows.picking.models import PickTicket

    return [
        "/admin/",
        *map(list_url, admin.site._registry),
        *(list_url(ExpenseReport, journal=state) for state in ("created", "waiting", "error", "none")),
        list_url(ExpenseReport, approvalstatus=1),
        list_url(ExpenseReport, q="trade"),
        list_url(PickTicket, picked="twice"),
        list_url(Event, failed="yes"),
        list_url(Event, q="DUP_RCRD"),
        list_url(SystemNote, type__exact="Change"),
        record_url("expensereport", ExpenseReport.objects.earliest("pk").pk),
    ]


def seconds_to_open(client: Any, url: str) -> float:
    times = []
    for _ in range(3):
        started = time.perf_counter()
        assert client.get(url, follow=True).status_code == 200, url
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> int:
    from django.contrib.auth.models import User
    from django.test import Client

    from orchestrator.console import people
    from orchestrator.drivers.live import sandbox
    from orchestrator.drivers.simulated import Simulation
    from orchestrator.rehearsal import installing
    from orchestrator.rehearsal.rehearsal import Plan, Rehearsal, Watcher

    if not sandbox.prepare():
        sys.exit("The benchmark fills its database with copies, so it needs an empty one.")
    people.prepare()
    with Simulation().entered() as simulation:
        installing.add_demo()
        rehearsal = Rehearsal(Plan.of("approval", "naive", options={"records": 150}), Watcher())
        rehearsal.begin()
        simulation.run_until_quiet(timedelta(minutes=30))
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(User.objects.get())
    small = {url: seconds_to_open(client, url) for url in urls()}
    fill()
    full = {url: seconds_to_open(client, url) for url in small}
    print(f"{'full':>7} {'small':>7} {'ratio':>6}  page")
    for url in sorted(full, key=full.__getitem__, reverse=True):
        print(f"{full[url]:7.3f} {small[url]:7.3f} {full[url] / small[url]:6.1f}  {url}")
    slow = sum(seconds >= TARGET_SECONDS for seconds in full.values())
    print(f"{slow} of {len(full)} pages took {TARGET_SECONDS} s or more.")
    return int(slow > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="orchestrator.settings", SUITELAB_DATA=folder)
        django.setup()
        sys.exit(main())
