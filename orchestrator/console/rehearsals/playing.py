"""The process that plays one of the console's rehearsals or reviews."""

import json
import os
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from mocknetsuite.errors import InputError, SuiteScriptError
from orchestrator.console.models import Launched, RehearsalRun, ReviewRun
from orchestrator.console.rehearsals import launching
from orchestrator.drivers.live.outlasting import retried
from orchestrator.rehearsal import live, simulated
from orchestrator.rehearsal.rehearsal import Plan, Watcher
from orchestrator.rehearsal.report import Report
from orchestrator.rehearsal.review import reviewing
from orchestrator.rehearsal.run.request import Request

Status = Launched.Status

REPORT_EVERY = 0.5


class _Reporter(Watcher):
    """Writes progress to the sandbox from its own thread, as the main one is on the scratch database."""

    def __init__(self, run: Launched) -> None:
        self._run = run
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
                if not _update(self._run, seen_at=timezone.now(), **self._latest):
                    os.kill(os.getpid(), signal.SIGINT)  # it has been cancelled
                    break
            except DatabaseError:
                connection.close()
        connection.close()


def play(run: RehearsalRun) -> None:
    def rehearse(watcher: Watcher) -> Report:
        plan = Plan.of(run.flow, run.variant, run.scenario, run.seed, run.options)
        if run.live:
            _update(run, status=Status.PROCESSING)
            return live.rehearse(plan, watcher)
        _take_turn(run, watcher, launching.unfinished().filter(live=False), os.cpu_count() or 1)
        return simulated.rehearse(plan, watcher)

    _carry_out(run, rehearse)


def review(run: ReviewRun) -> None:
    def experiment(watcher: Watcher) -> reviewing.Review:
        # One review uses every core.
        _take_turn(run, watcher, launching.unfinished(ReviewRun), 1)
        return reviewing.review(Request(run.script, run.params, run.deployment), watcher)

    _carry_out(run, experiment)


def _carry_out(run: Launched, work: Callable[[Watcher], Report | reviewing.Review]) -> None:
    try:
        with _Reporter(run) as reporter:
            report = work(reporter)
        status = Status.PASSED if report.passed else Status.FAILED
        retried(lambda: _update(run, status=status, report_json=json.dumps(asdict(report))))
    except (InputError, SuiteScriptError) as error:
        _update(run, status=Status.STOPPED, problem=str(error))
    except KeyboardInterrupt:
        _update(run, status=Status.STOPPED, problem="It was interrupted.")


def _take_turn(run: Launched, watcher: Watcher, line: QuerySet[Any], at_once: int) -> None:
    while line.filter(pk__lt=run.pk).count() >= at_once:
        watcher.update("Waiting for its turn", None)
        time.sleep(REPORT_EVERY)
        launching.give_up_on_the_silent(type(run))
    os.nice(10)
    watcher.update("Opening the account", None)
    _update(run, status=Status.PROCESSING)


def _update(run: Launched, **fields: Any) -> int:
    return launching.unfinished(type(run)).filter(pk=run.pk).update(**fields)
