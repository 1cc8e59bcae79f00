"""An index of records by all that an export may call them. The tables have none on names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from mocknetsuite.importing.exports.staging import temporary_database
from mocknetsuite.importing.exports.vocabulary import name_fields
from mocknetsuite.records import rows
from mocknetsuite.records.types import RecordType, Values

_TABLES = """
CREATE TABLE names (grp TEXT, name TEXT, rank INTEGER, type TEXT, id INTEGER, parent INTEGER);
CREATE INDEX by_name ON names (name, grp);
CREATE INDEX by_record ON names (id, grp);
"""
# Reported: an export writes a record under others as Parent : Child, with an account's number first.
_LEVELS = re.compile(r"\s+:\s+")
_NUMBERED = re.compile(r"(\d[\d.-]*)(?: (.+))?")
#: After its title, what else a record may be called: these fields' values, joined by spaces.
# Reported: an auto-numbered customer reads as its number and its name.
_ALSO = (
    ("externalid",),
    ("entityid", "companyname"),
    ("entityid", "firstname", "lastname"),
    ("companyname",),
    ("firstname", "lastname"),
    ("symbol",),
)


@dataclass(frozen=True)
class Path:
    """A name, and the names of the records above it from the top down."""

    name: str
    above: tuple[str, ...] = ()
    number: str = ""

    @classmethod
    def of(cls, text: str, record_type: RecordType, *, numbered: bool = True) -> "Path":
        number = ""
        if numbered and len(name_fields(record_type)) > 1 and (parts := _NUMBERED.fullmatch(text)):
            number, text = parts[1], parts[2] or ""
        *above, name = _LEVELS.split(text)
        return cls(name, tuple(above), number)

    @property
    def title(self) -> str:
        return f"{self.number} {self.name}".strip()


@dataclass(frozen=True)
class Named:
    type: str
    id: int
    parent: int | None


class Names:
    def __init__(self) -> None:
        self._database = temporary_database(_TABLES)
        self._indexed: set[str] = set()

    def close(self) -> None:
        self._database.close()

    def titled(self, types: Sequence[RecordType], title: str) -> list[Named]:
        """Those that are called so by the best of their names that any of them is."""
        for each in types:
            self._index(each)
        sql = "SELECT rank, type, id, parent FROM names WHERE name = ? AND grp = ? ORDER BY rank, id"
        wanted = {each.id for each in types}
        found = [
            row for row in self._database.execute(sql, [_key(title), types[0].group]) if row[1] in wanted
        ]
        return [Named(*row[1:]) for row in found if row[0] == found[0][0]]

    def called(self, types: Sequence[RecordType], text: str) -> list[Named]:
        path = Path.of(text, types[0])
        if (whole := self.titled(types, text)) or not path.above:
            return whole
        found = self.titled(types, path.title)
        if path.number or "parent" not in types[0].by_id:
            return found
        below = [each for each in found if self._is_below(types[0].group, each.parent, path.above)]
        # Assumed: an auto-numbered customer under another reads as an account does, with its number first.
        return below or self.titled(types, f"{text.split()[0]} {path.name}") * ("entityid" in types[0].by_id)

    def remember(self, record_type: RecordType, record_id: int | None, title: str, values: Values) -> None:
        if record_type.id not in self._indexed:
            return
        group, ranks = record_type.group, {_key(title): 0}
        for rank, ids in enumerate([*((each,) for each in name_fields(record_type)), *_ALSO], 1):
            if all(map(values.get, ids)):
                ranks.setdefault(_key(" ".join(str(values[each]) for each in ids)), rank)
        self._database.execute("DELETE FROM names WHERE id = ? AND grp = ?", [record_id, group])
        self._database.executemany(
            "INSERT INTO names VALUES (?, ?, ?, ?, ?, ?)",
            [(group, *name, record_type.id, record_id, values.get("parent")) for name in ranks.items()],
        )

    def _index(self, record_type: RecordType) -> None:
        if record_type.id not in self._indexed:
            self._indexed.add(record_type.id)
            for row in record_type.model.objects.filter(type=record_type.id).values().iterator():
                self.remember(record_type, row["internalid"], row["title"], rows.to_values(record_type, row))

    def _is_below(self, group: str, parent: int | None, above: Sequence[str]) -> bool:
        sql = "SELECT parent FROM names WHERE id = ? AND grp = ? AND name = ?"
        for name in reversed(above):
            if (row := self._database.execute(sql, [parent, group, _key(name)]).fetchone()) is None:
                return False
            [parent] = row
        return True


def _key(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())
