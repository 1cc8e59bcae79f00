"""Saves from two real connections at once."""

RACES = """
import json, threading
from django.db import connection
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import store
from orchestrator.drivers.live import sandbox

def race(*attempts):
    barrier, won = threading.Barrier(len(attempts)), []
    def run(attempt):
        store.new("employee")
        barrier.wait()
        try:
            attempt()
            won.append(attempt)
        except SuiteScriptError:
            pass
        connection.close()
    threads = [threading.Thread(target=run, args=[attempt]) for attempt in attempts]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    return len(won)

sandbox.prepare()
winners = set()
for number in range(15):
    boss = store.load("employee", store.create("employee", {"entityid": "Boss"}))
    report = {"entityid": "Report", "supervisor": boss.id}
    winners.add(race(lambda: store.delete(boss), lambda: store.create("employee", report)))
    loaded = store.load("employee", store.create("employee", {"entityid": "Shared"}))
    winners.add(race(*[lambda: store.save(loaded)] * 3))
    winners.add(race(*[lambda: store.create("employee", {"entityid": "One", "externalid": str(number)})] * 3))
print(json.dumps(list(winners)))
"""


def test_of_conflicting_writes_exactly_one_wins(sandbox):
    assert sandbox.python(RACES) == [1]
