"""Writing system notes."""

from datetime import datetime
from typing import Any

from mocknetsuite import db
from mocknetsuite.account.roles import Identity
from mocknetsuite.records import references
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import SystemNote
from mocknetsuite.records.types import Draft

# Documented: a system note holds the time, user, role, context, field and both values, cut at 300 characters.
MAX_LENGTH = 300

_INSERT = db.insert_sql(SystemNote, db.columns(SystemNote))


def write(draft: Draft, by: Identity, now: datetime) -> None:
    save = [draft.type.id, draft.id, draft.version, db.timestamp(now)]
    who = [by.user, by.name, by.role_id, by.context, by.task]
    db.execute_many(_INSERT, [[*save, *who, *change] for change in _changes(draft)])


def _changes(draft: Draft) -> list[list[Any]]:
    # Assumed: a new record gets one note, and a changed one gets a note for each body field that changed.
    if draft.stored is None:
        return [[SystemNote.Type.CREATE.value, None, None, None]]
    changes = []
    for field in draft.type.fields:
        old, new = draft.stored.values.get(field.id), draft.values.get(field.id)
        if field.type == FieldType.CHECKBOX:
            old, new = bool(old), bool(new)
        if old != new and field.column != "lastmodified":
            kind = SystemNote.Type["SET" if old is None else "UNSET" if new is None else "CHANGE"]
            changes.append([kind.value, field.id, _shown(field, old), _shown(field, new)])
    return changes


def _shown(field: Field, value: Any) -> str | None:
    return references.text(field, value)[:MAX_LENGTH] or None
