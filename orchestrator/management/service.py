"""A command that runs one of the sandbox's parts until it is stopped."""

import threading
from contextlib import AbstractContextManager, suppress
from typing import Any

from orchestrator.drivers.live import broker, sandbox
from orchestrator.management.base import SuitelabCommand, require_redis


class ServiceCommand(SuitelabCommand):
    title: str

    def service(self) -> AbstractContextManager[None]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis(f"A separate {self.title}")
        broker.require()
        sandbox.prepare()
        with self.service(), suppress(KeyboardInterrupt):
            self.say(f"The {self.title} is running. Ctrl-C stops it.")
            threading.Event().wait()
        self.say("Stopped.")
