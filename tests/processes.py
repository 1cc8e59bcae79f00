"""Running the `suitelab` command as a user does, on a sandbox of the test's own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from urllib.parse import urlsplit

import psycopg
import pytest

DATABASE_URL = os.environ.get("SUITELAB_DATABASE_URL", "")
REDIS_URL = os.environ.get("SUITELAB_REDIS_URL", "")
COMMAND = [sys.executable, "-m", "orchestrator"]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {condition}"
        time.sleep(0.1)
    return result


class Running:
    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, pattern):
        def found():
            match = re.search(pattern, self.output)
            assert match or self.process.poll() is None, self.output
            return match

        return eventually(found)[0]

    def has_children(self):
        return subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True).returncode == 0

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(30)


class Sandbox:
    def __init__(self, folder, **env):
        self.folder = folder
        self.data = folder / ".suitelab"
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith("SUITELAB_")
        } | env
        self._started = []

    def run(self, *arguments, preexec_fn=None, **env):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env=self.env | env,
            capture_output=True,
            text=True,
            timeout=240,
            preexec_fn=preexec_fn,
        )

    def json(self, *arguments, status=0, **env):
        done = self.run(*arguments, "--json", **env)
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout)

    def python(self, code):
        """Run code against the sandbox, and return what it prints as JSON."""
        done = self.run("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")

    def start(self, *arguments):
        log = self.folder / f"{len(self._started)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*COMMAND, *map(str, arguments)],
                cwd=self.folder,
                env=self.env,
                stdout=output,
                stderr=output,
            )
        self._started.append(process)
        return Running(process, log)

    def serve(self, *arguments):
        server = self.start("serve", "--port", 0, *arguments)
        server.link = server.wait_for(r"http://\S+/signin/\S+/")
        server.url = server.link.partition("/signin/")[0]
        return server

    def close(self):
        for process in self._started:
            process.terminate()
        for process in self._started:
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()
            process.wait()


@pytest.fixture
def embedded(tmp_path):
    """A sandbox with the defaults: SQLite and the in-process broker."""
    sandbox = Sandbox(tmp_path)
    yield sandbox
    sandbox.close()


@pytest.fixture
def team_server(tmp_path):
    """A sandbox on a new PostgreSQL database, and Redis."""
    if not (DATABASE_URL and REDIS_URL):
        pytest.skip("needs PostgreSQL and Redis: set SUITELAB_DATABASE_URL and SUITELAB_REDIS_URL")
    name, url = f"test_{uuid.uuid4().hex}", urlsplit(DATABASE_URL)
    with psycopg.connect(url._replace(path="/postgres").geturl(), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        database_url = url._replace(path=f"/{name}").geturl()
        sandbox = Sandbox(tmp_path, SUITELAB_DATABASE_URL=database_url, SUITELAB_REDIS_URL=REDIS_URL)
        yield sandbox
        sandbox.close()
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def sandbox(request):
    """Whichever of the two the suite is being run on."""
    return request.getfixturevalue("team_server" if DATABASE_URL and REDIS_URL else "embedded")
