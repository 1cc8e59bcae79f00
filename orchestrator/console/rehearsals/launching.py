"""Starting and cancelling rehearsals. Each gets a process of its own, so that it never slows the pages."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

import orchestrator
from mocknetsuite import db
from mocknetsuite.errors import InputError
from orchestrator.console.models import Comparison, RehearsalRun
from orchestrator.rehearsal.rehearsal import Plan

Status = RehearsalRun.Status

# Each holds a process, even while it waits for its turn.
MOST_UNFINISHED = 8
SILENT_FOR_TOO_LONG = timedelta(minutes=2)

_processes: set[subprocess.Popen[bytes]] = set()


def unfinished() -> QuerySet[RehearsalRun]:
    return RehearsalRun.objects.filter(status__in=RehearsalRun.UNFINISHED)


def launch(plans: Sequence[Plan], by: str, *, live: bool = False) -> list[RehearsalRun]:
    """Several plans make a comparison."""
    give_up_on_the_silent()
    with db.transaction():
        db.lock("rehearsal runs")
        if unfinished().count() + len(plans) > MOST_UNFINISHED:
            raise InputError(
                f"At most {MOST_UNFINISHED} rehearsals can be under way. Wait for one, or cancel one."
            )
        comparison = Comparison.objects.create() if len(plans) > 1 else None
        runs = [
            RehearsalRun.objects.create(
                flow=plan.flow.id,
                variant=plan.variant,
                scenario=plan.scenario.id,
                seed=plan.seed,
                options=plan.options,
                live=live,
                command=plan.command(live=live),
                comparison=comparison,
                started_by=by,
            )
            for plan in plans
        ]
    for run in runs:
        _spawn(run)
    return runs


def cancel(runs: QuerySet[RehearsalRun]) -> int:
    """Its process sees the status, and stops."""
    return runs.filter(status__in=RehearsalRun.UNFINISHED).update(status=Status.CANCELLED)


def give_up_on_the_silent() -> None:
    silent = unfinished().filter(seen_at__lt=timezone.now() - SILENT_FOR_TOO_LONG)
    if silent.exists():
        silent.update(status=Status.STOPPED, problem="Its process is no longer there.")


def stop_all() -> None:
    """End the rehearsals that this process started. A live one puts the sandbox back first."""
    for process in list(_processes):
        process.terminate()
    for process in list(_processes):
        process.wait()


def _spawn(run: RehearsalRun) -> None:
    process = subprocess.Popen(
        [sys.executable, "-m", "orchestrator", "playrehearsal", str(run.pk)],
        cwd=Path(orchestrator.__file__).parent.parent,
        env=os.environ | {"SUITELAB_DATA": str(settings.DATA_FOLDER)},
        stdin=subprocess.DEVNULL,
        # Ctrl-C must reach it once, through `stop_all`, and not again while it is putting things back.
        start_new_session=True,
    )
    _processes.add(process)
    threading.Thread(target=_see_it_out, args=(run.pk, process), daemon=True).start()


def _see_it_out(run_id: int, process: subprocess.Popen[bytes]) -> None:
    status = process.wait()
    _processes.discard(process)
    if status:
        problem = f"Its process ended with status {status}. The server's output may say why."
        unfinished().filter(pk=run_id).update(status=Status.STOPPED, problem=problem)
        connection.close()
