"""The Python Map/Reduce, live on PostgreSQL and Redis with no modelled latency. It reads Linux's /proc.

Each measurement is a process of its own, since Django's settings name the database.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import django
from django.core.management import call_command

from benchmarks.chaos.server import ROOT, Server, started, wait_until

MODULE = "benchmarks.speed.workers"
RECORDS = 3_000
# So that a worker has one job to run while its other waits for the database.
PROCESSORS_PER_WORKER = 2


class Measured(NamedTuple):
    seconds: float
    #: CPU seconds, by party.
    cpu: dict[str, float]


def measure(workers: int) -> Measured:
    printed = subprocess.check_output([sys.executable, "-m", MODULE, str(workers)], cwd=ROOT)
    return Measured(*json.loads(printed))


def _measure(server: Server, workers: int) -> Measured:
    """From the submit until the task has ended."""
    os.environ.update(server.env)
    django.setup()
    from benchmarks.speed import workloads
    from mocknetsuite import db
    from mocknetsuite.scripting.models import Task
    from mocknetsuite.scripting.session import Session, acting
    from orchestrator.drivers.live import sandbox
    from orchestrator.rehearsal.rehearsal import set_processors

    sandbox.prepare()
    parts = [server.start("beat"), *(server.start("worker", module=MODULE) for _ in range(workers))]
    postmaster = int((server.postgres.folder / "data/postmaster.pid").read_text().split()[0])
    parties = {
        "workers": [part.process.pid for part in parts[1:]],
        "PostgreSQL": [postmaster],
        "Redis and beat": [server.redis.process.pid, parts[0].process.pid],
    }
    with acting(Session("Benchmark")):
        set_processors(PROCESSORS_PER_WORKER * workers)
        workloads.add_things(RECORDS)
        db.analyze()
        for part in parts:
            part.wait_until_ready()
        before, began = {name: _cpu_seconds(pids) for name, pids in parties.items()}, time.perf_counter()
        task = workloads.submit(workloads.register_python())
    wait_until(Task.objects.filter(pk=task.pk).exclude(finished_at=None).exists, "the task", 900)
    seconds = time.perf_counter() - began
    cpu = {name: _cpu_seconds(pids) - before[name] for name, pids in parties.items()}
    workloads.check(task, RECORDS)
    return Measured(seconds, cpu)


def _cpu_seconds(pids: list[int]) -> float:
    """Of these processes and their children, living or ended."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            fields = file.read_text().rpartition(")")[2].split()
            if int(file.parent.name) in pids or int(fields[1]) in pids:
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def _be_a_worker() -> None:
    django.setup()
    from benchmarks.speed import workloads
    from mocknetsuite.scripting import latency

    for by_kind in (latency.LOAD, latency.SAVE):
        by_kind.update(dict.fromkeys(by_kind, 0))
    latency.TASK_START = latency.JOB_START = latency.SEARCH = 0
    workloads.register_python()
    call_command("worker")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "orchestrator.settings"
    if sys.argv[1] == "worker":
        _be_a_worker()
    else:
        with started(fsync=True) as own:
            print(json.dumps(_measure(own, int(sys.argv[1]))))
