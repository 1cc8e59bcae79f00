"""The processes of a team server, and what is done to them."""

import re
import signal
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from random import Random
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.chaos.server import Command, Server

LEASE_SECONDS = 6
WORKERS = 3

_HOLDERS = """
    SELECT worker FROM engine_job WHERE status = 'PROCESSING' AND lease_expires > now()
    UNION SELECT worker FROM engine_actor WHERE status = 'PROCESSING' AND lease_expires > now()"""


class Team:
    def __init__(self, server: Server, random: Random) -> None:
        self.server, self.random = server, random
        self.web = server.start("serve", "--web-only", "--port", 0)
        # It migrates the database, which on a busy machine needs the usual lease's patience.
        self.web.wait_until_ready()
        server.env["SUITELAB_LEASE_SECONDS"] = str(LEASE_SECONDS)
        self.workers = [server.start("worker") for _ in range(WORKERS)]
        self.beats = [server.start("beat")]
        self.wait_until_ready()
        self._frozen: dict[Command, threading.Timer] = {}
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        with self._browser.open(re.findall(r"http://\S+", self.web.out.read_text())[0]) as home:
            self._home = home.url
        #: What the home page did wrong, during an outage or after one.
        self.wrong_answers: list[str] = []

    @property
    def parts(self) -> list[Command]:
        return [self.web, *self.workers, *self.beats]

    def wait_until_ready(self) -> None:
        for part in self.parts:
            part.wait_until_ready()

    def at_work(self) -> list[Command]:
        """The workers that are awake and hold a job or an actor."""
        pids = {int(name.rpartition(":")[2]) for (name,) in self.server.postgres.rows(_HOLDERS)}
        return [each for each in self.workers if each.process.pid in pids and not self._is_frozen(each)]

    def kill_worker(self, victim: Command) -> None:
        victim.kill()
        self.workers[self.workers.index(victim)] = self.server.start("worker")

    def freeze_worker(self, victim: Command) -> None:
        """Other faults go on meanwhile."""
        victim.process.send_signal(signal.SIGSTOP)
        seconds = LEASE_SECONDS * self.random.uniform(1.5, 2)
        self._frozen[victim] = threading.Timer(seconds, victim.process.send_signal, [signal.SIGCONT])
        self._frozen[victim].start()

    def restart_redis(self, _: Command) -> None:
        self.server.redis.stop()
        time.sleep(self.random.uniform(0, 2))
        self.server.redis.start()

    def flush_redis(self, _: Command) -> None:
        self.server.redis.flush()

    def restart_postgresql(self, _: Command, mode: str = "fast") -> None:
        self.server.postgres.stop(mode)
        self._expect(HTTPStatus.SERVICE_UNAVAILABLE)
        time.sleep(self.random.uniform(0, 2))
        self.server.postgres.start()
        self._expect(HTTPStatus.OK)

    def crash_postgresql(self, victim: Command) -> None:
        self.restart_postgresql(victim, "immediate")

    def kill_beat_and_start_two(self, _: Command) -> None:
        for beat in self.beats:
            beat.kill()
        self.beats = [self.server.start("beat") for _ in range(2)]

    def _is_frozen(self, part: Command) -> bool:
        return part in self._frozen and self._frozen[part].is_alive()

    def wait_for_the_frozen(self) -> None:
        for timer in self._frozen.values():
            timer.join()

    def _expect(self, status: HTTPStatus) -> None:
        try:
            page = self._browser.open(self._home, timeout=120)
        except HTTPError as refusal:
            page = refusal
        with page:
            if page.status != status:
                self.wrong_answers.append(f"The home page answered {page.status}, and not {status}.")


Fault = Callable[[Team, Command], None]

#: A process that starts without its database or its broker says so and ends, so these wait for all to be up.
OUTAGES: list[Fault] = [Team.restart_redis, Team.restart_postgresql, Team.crash_postgresql]
KINDS: list[Fault] = [
    Team.kill_worker,
    Team.freeze_worker,
    Team.flush_redis,
    *OUTAGES,
    Team.kill_beat_and_start_two,
]
