"""One row by its key, for the bookkeeping that every job does. The ORM would spend longer compiling it."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from mocknetsuite import db

Row = TypeVar("Row", bound=Model)
Decoder = Callable[[Any], Any]

_DECODERS: dict[str, Decoder] = {"DateTimeField": db.moment, "JSONField": json.loads, "BooleanField": bool}


def get(model: type[Row], pk: int) -> Row:
    sql, names, decoders = _reading(model)
    values = list(db.fetch(sql, [pk])[0])
    for place, decode in decoders:
        if values[place] is not None:
            values[place] = decode(values[place])
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


def insert(row: Row) -> Row:
    model, names = type(row), _columns(type(row))
    sql = f"{db.insert_sql(model, names)} RETURNING {model._meta.pk.column}"
    row.pk = db.fetch(sql, _prepared(row, names))[0][0]
    return row


def update(row: Model, **fields: Any) -> None:
    vars(row).update(fields)
    assignments = ", ".join(f'"{name}" = %s' for name in fields)
    sql = f"UPDATE {db.table(type(row))} SET {assignments} WHERE {row._meta.pk.column} = %s"
    db.execute(sql, [*_prepared(row, list(fields)), row.pk])


_columns = cache(db.columns)


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Decoder]]]:
    fields = model._meta.concrete_fields
    names, kinds = [field.attname for field in fields], [field.get_internal_type() for field in fields]
    sql = f"SELECT {db.column_list(names)} FROM {db.table(model)} WHERE {model._meta.pk.column} = %s"
    return sql, names, [(place, _DECODERS[kind]) for place, kind in enumerate(kinds) if kind in _DECODERS]


def _prepared(row: Model, names: list[str]) -> list[Any]:
    database, field = connections[DEFAULT_DB_ALIAS], row._meta.get_field
    return [field(name).get_db_prep_save(getattr(row, name), database) for name in names]  # type: ignore[union-attr]
