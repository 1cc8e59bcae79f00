"""The floor: the least that it takes to load, change and save 10,000 records."""

import json
import sqlite3
import statistics
import time
from contextlib import closing

ROWS = 10_000


def seconds() -> float:
    return statistics.median(_once() for _ in range(9))


def _once() -> float:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("""
            CREATE TABLE record (id INTEGER PRIMARY KEY, version INTEGER, data TEXT);
            CREATE TABLE note (id INTEGER PRIMARY KEY, record INTEGER, field TEXT, old TEXT, new TEXT);
            CREATE INDEX note_by_record ON note (record);
        """)
        data = json.dumps({f"field{number}": "a" for number in range(5)})
        database.executemany("INSERT INTO record VALUES (?, 1, ?)", [(id, data) for id in range(ROWS)])
        database.commit()
        started = time.perf_counter()
        for id in range(ROWS):
            version, data = database.execute("SELECT version, data FROM record WHERE id = ?", [id]).fetchone()
            values = json.loads(data)
            values["field1"] = values["field0"] + "b"
            database.execute(
                "UPDATE record SET version = ?, data = ? WHERE id = ? AND version = ?",
                [version + 1, json.dumps(values), id, version],
            )
            database.execute("INSERT INTO note VALUES (NULL, ?, 'field1', 'a', ?)", [id, values["field1"]])
            database.commit()
        return time.perf_counter() - started
