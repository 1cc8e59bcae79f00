"""The process that plays one of the console's rehearsals."""

import json
import os
import signal
import threading
import time
from dataclasses import asdict
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from mocknetsuite.errors import InputError
from orchestrator.console.models import RehearsalRun
from orchestrator.console.rehearsals import launching
from orchestrator.rehearsal import live, simulated
from orchestrator.rehearsal.rehearsal import Plan, Watcher

Status = RehearsalRun.Status

REPORT_EVERY = 0.5


class _Reporter(Watcher):
    """Writes progress to the sandbox from its own thread, as the main one is on the scratch database."""

    def __init__(self, run_id: int) -> None:
        self._run_id = run_id
        self._latest: dict[str, Any] = {}
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._keep_reporting, daemon=True)

    def __enter__(self) -> "_Reporter":
        self._thread.start()
        return self

    def __exit__(self, *raised: object) -> None:
        self._over.set()
        self._thread.join()

    def update(self, doing: str, done: float | None) -> None:
        self._latest = {"doing": doing, "done": done}

    def _keep_reporting(self) -> None:
        while not self._over.wait(REPORT_EVERY):
            try:
                if not _update(self._run_id, seen_at=timezone.now(), **self._latest):
                    os.kill(os.getpid(), signal.SIGINT)  # it has been cancelled
                    break
            except DatabaseError:
                connection.close()
        connection.close()


def play(run: RehearsalRun) -> None:
    try:
        with _Reporter(run.pk) as reporter:
            plan = Plan.of(run.flow, run.variant, run.scenario, run.seed, run.options)
            _wait_for_a_core(run, reporter)
            if run.live:
                report = live.rehearse(plan, reporter)
            else:
                os.nice(10)
                report = simulated.rehearse(plan, reporter)
        _update(
            run.pk,
            status=Status.PASSED if report.passed else Status.FAILED,
            report_json=json.dumps(asdict(report)),
        )
    except InputError as error:
        _update(run.pk, status=Status.STOPPED, problem=str(error))
    except KeyboardInterrupt:
        _update(run.pk, status=Status.STOPPED, problem="It was interrupted.")


def _wait_for_a_core(run: RehearsalRun, watcher: Watcher) -> None:
    ahead = launching.unfinished().filter(pk__lt=run.pk, live=False)
    while not run.live and ahead.count() >= (os.cpu_count() or 1):
        watcher.update("Waiting for its turn", None)
        time.sleep(REPORT_EVERY)
        launching.give_up_on_the_silent()
    watcher.update("Opening the account", None)
    _update(run.pk, status=Status.PROCESSING)


def _update(run_id: int, **fields: Any) -> int:
    return launching.unfinished().filter(pk=run_id).update(**fields)
