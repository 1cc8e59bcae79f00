"""Pieces of SQL, made from the models."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import models

from mocknetsuite.db.connection import thread


def table(model: type[models.Model]) -> str:
    return f'"{model._meta.db_table}"'


def columns(model: type[models.Model]) -> list[str]:
    """Its columns in order, without an `id` that the database gives out."""
    return [field.attname for field in model._meta.concrete_fields if field.attname != "id"]


def column_list(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def assignments(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}" = %s' for name in names)


def insert_sql(model: type[models.Model], names: Sequence[str]) -> str:
    return f"INSERT INTO {table(model)} ({column_list(names)}) VALUES ({', '.join(['%s'] * len(names))})"


def json_text(column: str, key: str) -> str:
    """SQL for one key of a JSON column. The key is spelled out, so it must be a field id."""
    if thread.database.vendor == "postgresql":
        return f"({column} ->> '{key}')"
    return f"json_extract({column}, '$.{key}')"


class JSONText(models.Func):
    """`json_text`, for an index. Django's own look-up binds the key, and SQLite then uses no index."""

    output_field = models.TextField()

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        return super().as_sql(compiler, connection, template=json_text("%(expressions)s", self.extra["key"]))
