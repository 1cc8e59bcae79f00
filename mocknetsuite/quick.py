"""Rows by one column, for every task's and job's bookkeeping. The ORM would spend longer compiling it."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

from mocknetsuite import db

Row = TypeVar("Row", bound=Model)
#: By the kind of field. The values of any other kind pass as they are.
Converters = dict[str, Callable[[Any], Any]]

_DECODERS: Converters = {"DateTimeField": db.moment, "JSONField": json.loads, "BooleanField": bool}
_ENCODERS: Converters = {"DateTimeField": db.timestamp, "JSONField": json.dumps}


def get(model: type[Row], pk: int) -> Row:
    return find(model, model._meta.pk.attname, pk)[0]


def find(model: type[Row], column: str, value: int) -> list[Row]:
    """In the order of their keys."""
    names = list(_kinds(model))
    rows = db.fetch(_select(model, column), [value])
    return [model.from_db(DEFAULT_DB_ALIAS, names, _converted(model, names, row, _DECODERS)) for row in rows]


def insert(row: Row) -> Row:
    sql, names = _insert(model := type(row))
    row.pk = db.fetch(sql, _converted(model, names, [getattr(row, name) for name in names], _ENCODERS))[0][0]
    return row


def update(row: Model, **fields: Any) -> None:
    vars(row).update(fields)
    sql = f"UPDATE {db.table(type(row))} SET {db.assignments(fields)} WHERE {row._meta.pk.column} = %s"
    db.execute(sql, [*_converted(type(row), list(fields), list(fields.values()), _ENCODERS), row.pk])


@cache
def _kinds(model: type[Model]) -> dict[str, str]:
    return {field.attname: field.get_internal_type() for field in model._meta.concrete_fields}


@cache
def _select(model: type[Model], column: str) -> str:
    names, key = db.column_list(_kinds(model)), model._meta.pk.column
    return f"SELECT {names} FROM {db.table(model)} WHERE {column} = %s ORDER BY {key}"


@cache
def _insert(model: type[Model]) -> tuple[str, list[str]]:
    names = db.columns(model)
    return f"{db.insert_sql(model, names)} RETURNING {model._meta.pk.column}", names


def _converted(model: type[Model], names: Sequence[str], values: Sequence[Any], by: Converters) -> list[Any]:
    kinds = _kinds(model)
    return [
        value if value is None or kinds[name] not in by else by[kinds[name]](value)
        for name, value in zip(names, values, strict=True)
    ]
