"""One row by its key, for the bookkeeping that every job does. The ORM would spend longer compiling it."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from mocknetsuite import db

Row = TypeVar("Row", bound=Model)


def get(model: type[Row], pk: int) -> Row:
    sql = f"SELECT * FROM {db.table(model)} WHERE {model._meta.pk.column} = %s"
    row: Row = next(iter(model._base_manager.raw(sql, [pk])))
    return row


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


def _prepared(row: Model, names: list[str]) -> list[Any]:
    database, field = connections[DEFAULT_DB_ALIAS], row._meta.get_field
    return [field(name).get_db_prep_save(getattr(row, name), database) for name in names]  # type: ignore[union-attr]
