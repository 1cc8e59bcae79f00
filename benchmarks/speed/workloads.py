"""What is timed: Map/Reduce scripts that load, change and save every record of a type, and rehearsals."""

import resource
import sys
import time
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from mocknetsuite import db
from mocknetsuite.account.models import preferences
from mocknetsuite.cabinet import files
from mocknetsuite.n import record, search, task
from mocknetsuite.records import store
from mocknetsuite.records.models import CustomField, CustomRecordType, SystemNote
from mocknetsuite.scripting import library
from mocknetsuite.scripting.contexts import MapContext
from mocknetsuite.scripting.models import Script, ScriptType, Task
from mocknetsuite.scripting.session import Session, acting
from orchestrator.rehearsal import scratch, simulated
from orchestrator.rehearsal.rehearsal import Plan

THING = "customrecord_thing"
FIELDS = [f"custrecord_{number}" for number in range(5)]
EXPENSES = 8

JAVASCRIPT = """
define(['N/record', 'N/search'], (record, search) => ({
    getInputData: () => search.create({type: 'customrecord_thing'}),
    map(context) {
        const thing = record.load({type: 'customrecord_thing', id: context.key});
        thing.setValue({fieldId: 'custrecord_1', value: thing.getValue({fieldId: 'custrecord_0'}) + 'b'});
        thing.save();
    },
}));
"""


class Measured(NamedTuple):
    seconds: float
    simulated_seconds: float
    #: The process's peak and its database's size, since a temporary folder may be in memory.
    megabytes: float


def _change_thing(context: MapContext) -> None:
    thing = record.load(THING, context.key)
    thing.set_value("custrecord_1", thing.get_value("custrecord_0") + "b")
    thing.save()


def _change_bill(context: MapContext) -> None:
    bill = record.load("vendorbill", context.key)
    bill.set_value("memo", f"Checked {bill.get_value('tranid')}")
    bill.save()


def add_things(count: int) -> None:
    CustomRecordType.objects.create(scriptid=THING, name="Thing", include_name=False)
    for field in FIELDS:
        CustomField.objects.create(scriptid=field, label=field, type="TEXT", applies_to=[THING])
    for _ in range(count):
        store.create(THING, dict.fromkeys(FIELDS, "a"))


def in_python(count: int) -> Measured:
    return _simulate(add_things, count, register_python)


def register_python() -> str:
    code = library.EntryPoints(get_input_data=lambda _: search.create(THING), map=_change_thing)
    library.register(source := "benchmark", code)
    return source


def in_javascript(count: int) -> Measured:
    return _simulate(add_things, count, write_javascript)


def write_javascript() -> str:
    files.write(path := "/SuiteScripts/benchmark.js", JAVASCRIPT.encode())
    return path


def on_bills(count: int) -> Measured:
    """Bills of three lines."""

    def add_bills(count: int) -> None:
        vendor = store.create("vendor", {"companyname": "Vendor"})
        lines = [{"account": EXPENSES, "amount": Decimal(10)}] * 3
        for number in range(count):
            store.create("vendorbill", {"entity": vendor, "tranid": str(number)}, expense=lines)

    code = library.EntryPoints(
        get_input_data=lambda _: search.create("vendorbill", [["mainline", "is", "T"]]), map=_change_bill
    )
    library.register("benchmark", code)
    return _simulate(add_bills, count, lambda: "benchmark")


def rehearse(flow: str, variant: str, records: int) -> float:
    # The first run in a process fills its caches.
    simulated.rehearse(Plan.of(flow, variant, options={"records": 20}))
    report = simulated.rehearse(Plan.of(flow, variant, options={"records": records}))
    assert "settled" not in report.failed, f"{flow} {variant} was cut short at {records:,} records"
    return report.wall_seconds


def submit(source: str) -> Task:
    """On every processor."""
    script = Script.objects.create(
        scriptid="customscript_benchmark", name="Benchmark", type=ScriptType.MAP_REDUCE, source=source
    )
    script.deployments.create(
        scriptid="customdeploy_1", title="Benchmark", concurrency_limit=preferences().processors
    )
    task.create(script.type, script.scriptid).submit()
    return Task.objects.latest("pk")


def check(submitted: Task, count: int) -> None:
    changed = SystemNote.objects.filter(task=submitted.pk).count()
    assert changed == count, f"{changed:,} of {count:,} records were changed"


def _simulate(add: Callable[[int], None], count: int, source: Callable[[], str]) -> Measured:
    """From the submit until the account is quiet."""
    with scratch.account(seed=1, max_steps=10 * count + 1_000) as simulation, acting(Session("Benchmark")):
        add(count)
        started = time.perf_counter()
        submitted = submit(source())
        simulation.run_until_quiet()
        seconds = time.perf_counter() - started
        check(submitted, count)
        submitted.refresh_from_db()
        assert submitted.finished_at
        on_its_clock = (submitted.finished_at - submitted.submitted_at).total_seconds()
        [(stored,)] = db.fetch("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    return Measured(seconds, on_its_clock, peak + stored / 2**20)
