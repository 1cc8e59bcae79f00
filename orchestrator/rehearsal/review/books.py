"""What a run did to the books: each record that it made, changed or deleted, as a person reads it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from mocknetsuite import db, world
from mocknetsuite.cabinet import files
from mocknetsuite.records import references, schema, store
from mocknetsuite.records.fields import Field
from mocknetsuite.records.models import Attachment
from mocknetsuite.records.types import FieldSet, Kind, Values
from orchestrator.rehearsal import scratch

Key = tuple[str, int]
#: Ends the ID of a cloned deployment. A script that writes down its deployment has not changed the books.
CLONE = "_review_clone"


class Spot(NamedTuple):
    """Where on a record a value stands."""

    sublist: str
    line: int
    id: str
    label: str

    def __str__(self) -> str:
        return f"{self.label} on line {self.line} of {self.sublist}" if self.sublist else self.label


@dataclass(frozen=True)
class Change:
    key: Key
    label: str
    #: Blank if it has only its internal ID.
    title: str
    #: None where the record was not there, or is not.
    before: dict[Spot, str] | None
    after: dict[Spot, str] | None
    amount: Decimal | None = None
    period: int | None = None
    #: A custom record or a file, either of which may be only a log.
    informal: bool = False

    @property
    def verb(self) -> str:
        return "created" if self.before is None else "deleted" if self.after is None else "changed"


def _tables() -> set[str]:
    return {db.table(each.model) for each in schema.record_types().values()}


def size() -> int:
    return sum(db.fetch(f"SELECT COUNT(*) FROM {table}")[0][0] for table in _tables())


def watch() -> None:
    """Have the open copy note which records are written, so that the rest are never read."""
    db.execute("CREATE TEMP TABLE written (type, internalid, verb)")
    for number, table in enumerate(_tables()):
        for verb, row in [("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")]:
            db.execute(
                f"CREATE TEMP TRIGGER {verb}_{number} AFTER {verb} ON {table} "
                f"BEGIN INSERT INTO written VALUES ({row}.type, {row}.internalid, '{verb}'); END"
            )


def changes(original: Path, since: datetime) -> list[Change]:
    """How the account differs from the database that it was copied from. The largest amounts come first."""
    verbs = defaultdict(list)
    for type_id, record_id, verb in db.fetch("SELECT * FROM written ORDER BY rowid"):
        verbs[type_id, record_id].append(verb)
    old = {key for key in verbs if verbs[key][0] != "INSERT"}
    new = {key for key in verbs if verbs[key][-1] != "DELETE"}
    with scratch.opened(original) as before, db.standing_in(before):
        was, attached = {key: _read(key, since) for key in old}, _attachments()
    found = []
    for key in sorted(old | new):
        now = _read(key, since) if key in new else replace(was[key], after=None)
        found.append(replace(now, before=was[key].after if key in old else None))
    found += _attachment_changes(attached, _attachments())
    altered = (each for each in found if each.before != each.after)
    return sorted(altered, key=lambda each: -abs(each.amount or Decimal()))


def _read(key: Key, since: datetime) -> Change:
    draft = store.load(*key)
    values = dict(_texts(draft.type, draft.values, "", 0, since))
    for sublist in draft.type.sublists:
        for number, line in enumerate(draft.lines.get(sublist.id, ()), 1):
            values.update(_texts(sublist, line, sublist.label, number, since))
    if is_file := draft.type.id == "file":
        content = files.content_of(key[1]) or b""
        values[Spot("", 0, "contents", "Contents")] = content.decode(errors="backslashreplace")
    title, is_transaction = draft.type.title(draft), draft.type.kind is Kind.TRANSACTION
    return Change(
        key,
        draft.type.label,
        "" if title == str(draft.id) else title,
        None,
        values,
        amount=draft.values.get("total") if is_transaction else None,
        period=draft.values.get("postingperiod") if is_transaction else None,
        informal=is_file or draft.type.kind is Kind.CUSTOM,
    )


def _texts(
    fields: FieldSet, values: Values, sublist: str, line: int, since: datetime
) -> Iterable[tuple[Spot, str]]:
    for field_id, value in values.items():
        field = fields.by_id.get(field_id) or Field(field_id, field_id)
        # A checkbox that is clear is no different from one that no save has filled in yet.
        if value is not False and field_id != "line" and field.column not in ("created", "lastmodified"):
            yield Spot(sublist, line, field_id, field.label), _text(field, value, since)


def _text(field: Field, value: Any, since: datetime) -> str:
    if isinstance(value, datetime) and since.replace(microsecond=0) <= value <= world.now():
        return "the time of the run"
    if isinstance(value, Decimal):
        return f"{value:,f}"
    if isinstance(value, dict | list):
        return json.dumps(value, sort_keys=True)
    return "checked" if value is True else references.text(field, value).replace(CLONE, "")


def _attachments() -> set[tuple[int, str, int]]:
    return set(Attachment.objects.values_list("file_id", "record_type", "record_id"))


def _attachment_changes(old: set[tuple[int, str, int]], new: set[tuple[int, str, int]]) -> Iterable[Change]:
    for link in sorted(old ^ new):
        title = "file {} on {} {}".format(*link)
        values = {Spot("", 0, "link", "Link"): title}
        states = (values, None) if link in old else (None, values)
        yield Change((f"attachment to {link[1]}", link[2]), "Attachment", title, *states)
