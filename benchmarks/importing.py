"""Whether an import's time grows only as its rows do, and its memory hardly at all.

Run as `python -m benchmarks.importing`. Each import has a process and a SQLite sandbox of its own. With
SUITELAB_DATABASE_URL set, each is a dry run on that database, which does the same work and keeps none of it.
"""

import csv
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django

SMALL, LARGE = 10_000, 100_000
TARGET_RATIO = 12
TARGET_MORE_MEGABYTES = 50


def customers(rows: int) -> Iterator[list[object]]:
    """No IDs, and every tenth under a parent that comes later, so that names must be looked up."""
    yield ["Name", "Email", "Credit Limit", "Terms", "Billing City", "custentity_since"]
    for n in range(rows):
        name = f"Customer {n + 1} : Branch {n}" if n % 10 == 0 else f"Customer {n}"
        yield [name, f"c{n}@example.com", f"{n:,}.50", "Net 30", "Tacoma", f"{n % 12 + 1}/{n % 28 + 1}/2024"]


def orders(rows: int) -> Iterator[list[object]]:
    """A main row and three lines each. Their customers and items, which are created, grow with the file."""
    yield ["Internal ID", "*", "Date", "Document Number", "Name", "Item", "Quantity", "Amount"]
    for n in range(rows // 4):
        date, name = f"{n % 12 + 1}/{n % 28 + 1}/2024", f"Customer {n % (rows // 40)}"
        yield [1000 + n, "*", date, f"SO{n}", name, "", "", f"{3 * n}.00"]
        for line in range(3):
            yield [1000 + n, "", date, f"SO{n}", name, f"Item {(3 * n + line) % (rows // 100)}", 2, f"{n}.00"]


FILES = {"customer": customers, "salesorder": orders}


def measure(type_id: str, rows: int, folder: str) -> tuple[float, float, float]:
    """Seconds of this process's CPU and of real time, without its start, and its peak megabytes."""
    os.environ.update(DJANGO_SETTINGS_MODULE="orchestrator.settings", SUITELAB_DATA=folder)
    django.setup()
    from django.conf import settings

    from mocknetsuite.importing import exports
    from mocknetsuite.scripting.session import Session, acting
    from orchestrator.drivers.live import sandbox

    sandbox.prepare()
    with (path := Path(folder, "export.csv")).open("w", newline="") as file:
        csv.writer(file).writerows(FILES[type_id](rows))
    options = exports.Options(create_missing=True, dry_run=bool(settings.DATABASE_URL))
    report = exports.Report()
    cpu, real = time.process_time(), time.perf_counter()
    with acting(Session("benchmark")):
        exports.run(type_id, path, options, report, lambda *progress: None)
    assert (report.rows, report.created) == (rows, report.records), report.summary
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    return time.process_time() - cpu, time.perf_counter() - real, peak


def in_a_new_process(type_id: str, rows: int) -> tuple[float, float, float]:
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as process:
        cpu, real, peak = process.submit(measure, type_id, rows, folder).result()
    print(f"{type_id:<11} {rows:>7,} rows {cpu:6.1f} s CPU {real:6.1f} s real {peak:5.0f} MB", flush=True)
    return cpu, real, peak


def main() -> int:
    missed = 0
    for type_id in FILES:
        small, large = in_a_new_process(type_id, SMALL), in_a_new_process(type_id, LARGE)
        ratio, more = large[0] / small[0], large[2] - small[2]
        print(f"{ratio:.1f} times the CPU, and {more:.0f} MB more")
        missed += ratio > TARGET_RATIO or more > TARGET_MORE_MEGABYTES
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
