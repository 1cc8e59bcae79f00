"""Drafts to table rows and back. The SQL is built once for each table, and runs on Django's cursor."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import cache
from typing import Any

from django.db import connection

from mocknetsuite import db
from mocknetsuite.records.fields import encode
from mocknetsuite.records.models import Record, Sequence, Transaction, TransactionLine
from mocknetsuite.records.types import Draft, FieldSet, RecordType, Sublist, Values


class _Statements:
    def __init__(self, model: type[Record]) -> None:
        table = db.table(model)
        self.columns = db.columns(model)
        # A group's table finds a row without its type, so that loading the wrong type can be told apart.
        where = "internalid = %s" if model.record_group else "internalid = %s AND type = %s"
        self.select = f"SELECT {db.column_list(self.columns)} FROM {table} WHERE {where}"
        self.insert = db.insert_sql(model, self.columns)
        self.changeable = [column for column in self.columns if column not in ("internalid", "type")]
        assignments = ", ".join(f'"{column}" = %s' for column in self.changeable)
        self.update = f"UPDATE {table} SET {assignments} WHERE {where} AND version = %s"
        self.lock = f"UPDATE {table} SET version = version WHERE {where}"
        self.delete = f"DELETE FROM {table} WHERE {where} AND version = %s"


_statements = cache(_Statements)

_LINE_COLUMNS = db.columns(TransactionLine)
_LINES = f"FROM {db.table(TransactionLine)} WHERE transaction_id = %s"
_SELECT_LINES = f"SELECT {db.column_list(_LINE_COLUMNS)} {_LINES} AND sublist IS NOT NULL ORDER BY sequence"
_INSERT_LINE = db.insert_sql(TransactionLine, _LINE_COLUMNS)
_NEXT_NUMBER = (
    f"{db.insert_sql(Sequence, ['name', 'last'])} "
    f'ON CONFLICT (name) DO UPDATE SET "last" = {db.table(Sequence)}."last" + 1 RETURNING "last"'
)


_counted: ContextVar[dict[str, int] | None] = ContextVar("counted", default=None)


def next_number(sequence: str) -> int:
    if (counted := _counted.get()) and sequence in counted:
        counted[sequence] += 1
        return counted[sequence]
    number = int(db.fetch(_NEXT_NUMBER, [sequence, 1])[0][0])
    if counted is not None:
        counted[sequence] = number
    return number


def reserve_numbers(sequence: str, last: int) -> None:
    """Give out no more numbers up to `last`. Call it inside a transaction."""
    _count_from(sequence, max(last, next_number(sequence) - 1))


def _count_from(sequence: str, last: int) -> None:
    if (counted := _counted.get()) is not None:
        counted[sequence] = last
    else:
        Sequence.objects.filter(name=sequence).update(last=last)


@contextmanager
def counting_in_memory() -> Iterator[None]:
    """Inside one long transaction, where PostgreSQL takes longer each time that the same row changes.

    The first number taken from a sequence locks its row, so nobody else counts meanwhile.
    """
    counted: dict[str, int] = {}
    token = _counted.set(counted)
    try:
        yield
    finally:
        _counted.reset(token)
    for sequence, last in counted.items():
        _count_from(sequence, last)


def select(record_type: RecordType, record_id: int, *, keep: bool = False) -> dict[str, Any] | None:
    """A record's row by column. In a group's table it may be of another type.

    With `keep`, nobody can delete it until this transaction ends.
    """
    statements = _statements(record_type.model)
    lock = " FOR KEY SHARE" if keep and connection.vendor == "postgresql" else ""
    found = db.fetch(statements.select + lock, _key(record_type, record_id))
    return dict(zip(statements.columns, found[0], strict=True)) if found else None


def lock(record_type: RecordType, record_id: int | None) -> None:
    db.execute(_statements(record_type.model).lock, _key(record_type, record_id))


def to_draft(record_type: RecordType, row: Mapping[str, Any]) -> Draft:
    draft = _with_inner_lines(
        Draft(record_type, row["internalid"], row["version"], to_values(record_type, row))
    )
    if _has_line_rows(draft):
        for found in db.fetch(_SELECT_LINES, [draft.id]):
            line = dict(zip(_LINE_COLUMNS, found, strict=True))
            draft.sublist(line["sublist"]).append(to_values(record_type.sublist(line["sublist"]), line))
    return draft


def to_values(fields: FieldSet, row: Mapping[str, Any]) -> Values:
    """The values in a row from the cursor, or in the `vars()` of a model instance."""
    # Keys of no known field stay as they are, so that a save does not lose them.
    values: Values = json.loads(row["data"]) if isinstance(row["data"], str) else dict(row["data"])
    for field in fields.fields:
        if (stored := row[field.column] if field.column else values.get(field.id)) is not None:
            values[field.id] = field.decode(stored)
    return values


def pack(subrecord: Draft) -> Values:
    """A subrecord as its parent holds it, which is plain JSON."""
    return {**_encoded(subrecord.values), **_inner_lines(subrecord)}


def unpack(record_type: RecordType, packed: Values) -> Draft:
    return _with_inner_lines(Draft(record_type, values=to_values(record_type, {"data": packed})))


def insert(draft: Draft) -> None:
    statements, row = _statements(draft.type.model), _to_row(draft)
    db.execute(statements.insert, [row.get(column) for column in statements.columns])
    db.execute_many(_INSERT_LINE, _line_rows(draft))


def update(draft: Draft, stored: Draft) -> bool:
    """Write the draft if the row is still at the stored version. One statement leaves no gap."""
    statements, row = _statements(draft.type.model), _to_row(draft)
    values = [row.get(column) for column in statements.changeable]
    if not db.execute(statements.update, [*values, *_key(draft.type, draft.id), stored.version]):
        return False
    if (lines := _line_rows(draft)) != _line_rows(stored):
        db.execute(f"DELETE {_LINES}", [draft.id])
        db.execute_many(_INSERT_LINE, lines)
    return True


def delete(draft: Draft) -> bool:
    if not db.execute(_statements(draft.type.model).delete, [*_key(draft.type, draft.id), draft.version]):
        return False
    if _has_line_rows(draft):
        db.execute(f"DELETE {_LINES}", [draft.id])
    return True


def external_key(record_type: RecordType, external_id: str) -> str:
    # Assumed: external IDs clash whatever their case, as they do in web services.
    return f"{record_type.group}:{external_id.casefold()}"


def _key(record_type: RecordType, record_id: int | None) -> list[Any]:
    return [record_id] if record_type.model.record_group else [record_id, record_type.id]


def _has_line_rows(draft: Draft) -> bool:
    return draft.type.model is Transaction


def _inner_sublists(draft: Draft) -> list[Sublist]:
    return [each for each in draft.type.sublists if each not in draft.type.row_sublists]


def _inner_lines(draft: Draft) -> dict[str, list[Values]]:
    inner = _inner_sublists(draft)
    return {each.id: list(map(_encoded, lines)) for each in inner if (lines := draft.lines.get(each.id))}


def _with_inner_lines(draft: Draft) -> Draft:
    for sublist in _inner_sublists(draft):
        draft.lines[sublist.id] = [
            to_values(sublist, {"data": line}) for line in draft.values.pop(sublist.id, ())
        ]
    return draft


def _encoded(values: Values) -> Values:
    return {field_id: encode(value) for field_id, value in values.items() if value is not None}


def _split(fields: FieldSet, values: Values) -> dict[str, Any]:
    data = _encoded(values)
    row = {field.column: data.pop(field.id) for field in fields.fields if field.column and field.id in data}
    return {**row, "data": json.dumps(data, sort_keys=True)}


def _to_row(draft: Draft) -> dict[str, Any]:
    external_id = draft.values.get("externalid")
    return {
        **_split(draft.type, {**draft.values, **_inner_lines(draft)}),
        "internalid": draft.id,
        "type": draft.type.id,
        "version": draft.version,
        "title": draft.type.title(draft),
        "externalkey": external_key(draft.type, external_id) if external_id else None,
    }


def _line_rows(draft: Draft) -> list[list[Any]]:
    if not _has_line_rows(draft):
        return []
    rows, balance = [], Decimal(0)
    for sublist, line in draft.line_rows():
        posted = sublist.sign * line.get("amount", 0) + line.get("debit", 0) - line.get("credit", 0)
        balance -= posted
        rows.append({**_split(sublist, line), "sublist": sublist.id, "ledgeramount": encode(posted)})
    if draft.type.sign:
        rows, balance = _payment_rows(draft), draft.type.sign * draft.values["total"]
    if draft.type.has_main_line:
        header = {"line": 0, "account": draft.values.get("account"), "data": "{}"}
        rows.insert(
            0, {**header, "amount": encode(draft.values.get("total")), "ledgeramount": encode(balance)}
        )
    for sequence, row in enumerate(rows):
        mainline = sequence == 0 or not draft.type.has_main_line
        row.update(transaction_id=draft.id, sequence=sequence, mainline=mainline)
        row.setdefault("subsidiary", draft.values.get("subsidiary"))
    return [[row.get(column) for column in _LINE_COLUMNS] for row in rows]


def _payment_rows(payment: Draft) -> list[Values]:
    # Assumed: besides its main line, a payment has a row for each thing that it pays, and one for the rest.
    parts = [({"doc": line["doc"]}, line["amount"]) for fields, line in payment.all_lines() if fields.offer]
    if rest := payment.values["total"] - sum(amount for _, amount in parts):
        parts.append(({}, rest))
    return [
        {
            "line": number,
            "data": json.dumps(data),
            "amount": encode(amount),
            "ledgeramount": encode(-payment.type.sign * amount),
        }
        for number, (data, amount) in enumerate(parts, 1)
    ]
