"""Selects: what they point at, how they read, and what points at a record."""

from datetime import date, datetime
from typing import Any

from mocknetsuite import db
from mocknetsuite.account.formats import format_date, format_datetime
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import rows, schema
from mocknetsuite.records.fields import Field, encode
from mocknetsuite.records.models import TransactionLine
from mocknetsuite.records.types import Draft, FieldSet, RecordType


def text(field: Field, value: Any) -> str:
    """A clean value as a person reads it."""
    if value is None:
        return ""
    if field.options is not None:
        return field.options[value]
    if field.source:
        target = _target(field, value)
        return str(target["title"] if target else value)
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, datetime):
        return format_datetime(value)
    return format_date(value) if isinstance(value, date) else str(encode(value))


def check_new(draft: Draft) -> None:
    """Refuse a new reference to a record that is missing or inactive. Old references may stay."""
    known = set(_references(draft.stored)) if draft.stored else set()
    for reference, field in _references(draft).items():
        if reference not in known and (
            (target := _target(field, reference[1])) is None or target["isinactive"]
        ):
            # Assumed: a new reference to a missing or inactive record gets INVALID_KEY_OR_REF.
            raise SuiteScriptError("INVALID_KEY_OR_REF", f"Invalid {field.id} reference key {reference[1]}.")


def is_referred_to(draft: Draft) -> bool:
    sources = (draft.type.id, draft.type.group)
    return any(
        _holds(owner, fields, field, draft.id)
        for owner in schema.record_types().values()
        for fields in (owner, *owner.sublists)
        for field in fields.fields
        if field.source in sources
    )


def _target(field: Field, record_id: int) -> dict[str, Any] | None:
    candidates = schema.types_in(field.source)
    row = rows.select(candidates[0], record_id)
    return row if row and any(row["type"] == candidate.id for candidate in candidates) else None


def _references(draft: Draft) -> dict[tuple[str, int], Field]:
    return {
        (field.id, value): field
        for fields, values in [(draft.type, draft.values), *draft.all_lines()]
        for field in fields.fields
        if field.source and (value := values.get(field.id)) is not None
    }


def _holds(owner: RecordType, fields: FieldSet, field: Field, record_id: int | None) -> bool:
    source = f"{db.table(owner.model)} r"
    alias = "r" if fields is owner else "l"
    if alias == "l":
        source += f" JOIN {db.table(TransactionLine)} l ON l.transaction_id = r.internalid"
    value = f'{alias}."{field.column}"' if field.column else db.json_text(f"{alias}.data", field.id)
    sql = f"SELECT 1 FROM {source} WHERE r.type = %s AND CAST({value} AS BIGINT) = %s LIMIT 1"
    return bool(db.fetch(sql, [owner.id, record_id]))
