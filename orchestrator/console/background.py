"""Work that a page starts on a thread of its own, so that no request waits for all of it."""

import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing
from contextvars import copy_context
from typing import Generic, TypeVar

from django.db import DatabaseError, connection
from django.http import HttpRequest

from mocknetsuite import outages
from mocknetsuite.errors import InputError

# A request waits this many real seconds, in which a small run ends and most mistakes show.
PATIENCE = 2


class Run(ABC):
    """Its progress is kept here, since nothing that it writes can be read until it commits."""

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.stopping = request, False
        self.doing, self.done = "", 0
        self.total: int | None = None
        self.problem = "It ended with an error inside suitelab. The server's output has the details."
        self.thread = threading.Thread(target=copy_context().run, args=[self._run], daemon=True)

    @abstractmethod
    def work(self) -> None: ...

    @property
    def is_running(self) -> bool:
        return self.thread.is_alive()

    def progress(self, doing: str, done: int, total: int | None) -> None:
        self.doing, self.done, self.total = doing, done, total
        if self.stopping:
            raise InputError("It was stopped.")

    def _run(self) -> None:
        with closing(connection):
            try:
                self.work()
                self.problem = ""
            except (InputError, DatabaseError, sqlite3.Error, OSError) as error:
                self.problem = outages.explain(error) or str(error)


R = TypeVar("R", bound=Run)


class Runs(Generic[R]):
    """Each person's latest run of one kind. Only one is under way at a time."""

    def __init__(self) -> None:
        self._by_user: dict[int | None, R] = {}
        self._starting = threading.Lock()

    def latest(self, request: HttpRequest) -> R | None:
        return self._by_user.get(request.user.pk)

    def start(self, make: Callable[[], R]) -> bool:
        """False if another is under way."""
        with self._starting:
            if any(each.is_running for each in self._by_user.values()):
                return False
            run = make()
            run.thread.start()
            self._by_user[run.request.user.pk] = run
        run.thread.join(PATIENCE)
        return True

    def stop(self, request: HttpRequest) -> None:
        if run := self.latest(request):
            run.stopping = True
            run.thread.join(PATIENCE)
