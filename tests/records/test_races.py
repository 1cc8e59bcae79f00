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


INFERRING = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
from mocknetsuite.account import revision
from mocknetsuite.n import record
from mocknetsuite.scripting.session import Session, acting
from orchestrator.drivers.live import sandbox

def write(value):
    with acting(Session("worker")), revision.pinned():
        new = (record.create(f"customrecord_{n}").set_value(f"custrecord_{n}", value) for n in range(25))
        return [each.save() for each in new]

sandbox.prepare()
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor() as pool, acting(Session("reader")):
    saved = list(pool.map(write, [True, 5.5, "text"]))
    print(json.dumps([
        [*{record.load(f"customrecord_{n}", id).get_value(f"custrecord_{n}") for n, id in enumerate(ids)}]
        for ids in saved
    ]))
"""


def test_workers_that_infer_one_field_from_unlike_values_lose_none(sandbox):
    assert sandbox.python(INFERRING) == [["T"], ["5.5"], ["text"]]


CUSTOMIZING = """
import json
from concurrent.futures import ThreadPoolExecutor
from mocknetsuite.cabinet import files, folders
from mocknetsuite.records import definitions, store
from mocknetsuite.records.models import CustomField
from orchestrator.drivers.live import sandbox

def convert(n):
    kind = ["TEXT", "FLOAT"][n % 2]
    definitions.declare(CustomField(scriptid="custentity_x", label="X", type=kind, applies_to=["vendor"]))

def save_source(n):
    files.write(f"/SuiteScripts/{n}.js", b"")

def rename_folder(n):
    folder = store.load("folder", moving)
    folder.set("name", f"moved {n}")
    store.save(folder)

sandbox.prepare()
moving = folders.ensure(["SuiteScripts", "moved"])
with ThreadPoolExecutor() as pool:
    done = pool.map(lambda work: len([*map(work, range(30))]), [convert, save_source, rename_folder])
    print(json.dumps(list(done)))
"""


def test_converting_a_field_saving_a_script_and_renaming_a_folder_do_not_deadlock(sandbox):
    assert sandbox.python(CUSTOMIZING) == [30, 30, 30]
