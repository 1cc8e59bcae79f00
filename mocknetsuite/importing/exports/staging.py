"""The file's rows, gathered by record in a temporary database, so that memory does not grow with them."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from mocknetsuite.importing.exports.sheets import Row

_TABLES = """
CREATE TABLE entries (first INTEGER PRIMARY KEY, key TEXT UNIQUE, type TEXT, id INTEGER, name TEXT);
CREATE INDEX namesakes ON entries (name);
CREATE TABLE cells (first INTEGER, row INTEGER, cells TEXT, PRIMARY KEY (first, row)) WITHOUT ROWID;
"""


@dataclass(frozen=True)
class Entry:
    """One record's rows."""

    type: str
    id: int | None
    rows: list[Row]

    @property
    def row(self) -> int:
        return self.rows[0][0]


def temporary_database(tables: str) -> sqlite3.Connection:
    """SQLite moves it to disk as it grows, and deletes it when it is closed."""
    database = sqlite3.connect("")
    database.executescript(tables)
    return database


class Stage:
    def __init__(self) -> None:
        self._database = temporary_database(_TABLES)
        self._last = (0, "")

    def close(self) -> None:
        self._database.close()

    def add(self, row: Row, key: str, type_id: str, record_id: int | None, name: str) -> str:
        """Add a row to the record with this key, wherever in the file that began. Returns its type."""
        values = [row[0], key, type_id, record_id, name]
        self._database.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?)", values)
        self._last = self._database.execute("SELECT first, type FROM entries WHERE key = ?", [key]).fetchone()
        self.add_to_last(row)
        return str(self._last[1])

    def add_to_last(self, row: Row) -> None:
        self._database.execute(
            "INSERT INTO cells VALUES (?, ?, ?)", [self._last[0], row[0], json.dumps(row[1])]
        )

    def totals(self) -> tuple[int, int | None]:
        """How many records there are, and the highest internal ID among them."""
        count, highest = self._database.execute("SELECT COUNT(*), MAX(id) FROM entries").fetchone()
        return count, highest

    def namesakes(self, entry: Entry) -> int:
        """How many records from this one on have its name, and no ID."""
        sql = "SELECT COUNT(*) FROM entries a JOIN entries b USING (name) WHERE a.first = ? AND b.first >= ?"
        return int(self._database.execute(sql, [entry.row, entry.row]).fetchone()[0])

    def entries(self, first_row: int | None = None) -> Iterator[Entry]:
        """All of them, or the one that begins at that row."""
        where, params = ("WHERE first = ?", [first_row]) if first_row else ("", [])
        found = self._database.execute(
            f"SELECT first, type, id, row, cells FROM cells JOIN entries USING (first) {where} "
            "ORDER BY cells.first, row",
            params,
        )
        for (_, type_id, record_id), rows in groupby(found, lambda each: each[:3]):
            yield Entry(type_id, record_id, [(each[3], json.loads(each[4])) for each in rows])
