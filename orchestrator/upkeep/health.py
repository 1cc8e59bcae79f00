"""The health endpoint. It needs no login, so it says yes or no of each part and nothing more."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http import HTTPStatus

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from mocknetsuite.errors import InputError
from orchestrator.drivers.live import broker
from orchestrator.drivers.models import Heartbeat

PATH = "/health"
# Real seconds, after which a service that has not answered counts as down.
PATIENCE = 2
PARTS = ("database", "broker", "worker", "beat")


def _ask_database() -> list[str]:
    with closing(connection):
        return ["database", *(kind.value for kind in Heartbeat.Kind if Heartbeat.alive(kind))]


def _ask_broker() -> list[str]:
    broker.require()
    return ["broker"]


class _Probe(threading.Thread):
    def __init__(self, ask: Callable[[], list[str]]) -> None:
        super().__init__(name="health", daemon=True)
        self._ask = ask
        self.working: list[str] = []
        self.start()

    def run(self) -> None:
        with suppress(Error, InputError):
            self.working = self._ask()


class Endpoint:
    """The first middleware, so that it needs no allowed host, no HTTPS and no session."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        self._probes: dict[object, _Probe] = {}
        self._starting = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.removesuffix("/") != PATH:
            return self._get_response(request)
        deadline, probes = time.monotonic() + PATIENCE, [*map(self._probe, (_ask_database, _ask_broker))]
        for probe in probes:
            probe.join(deadline - time.monotonic())
        parts = {part: any(part in probe.working for probe in probes) for part in PARTS}
        status = HTTPStatus.OK if (ok := all(parts.values())) else HTTPStatus.SERVICE_UNAVAILABLE
        return JsonResponse({"ok": ok, **parts}, status=status, headers={"Cache-Control": "no-store"})

    def _probe(self, ask: Callable[[], list[str]]) -> _Probe:
        """Requests share one that is under way, so however many come, a service gets one connection."""
        with self._starting:
            if ask not in self._probes or not self._probes[ask].is_alive():
                self._probes[ask] = _Probe(ask)
            return self._probes[ask]
