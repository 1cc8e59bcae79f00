"""Files and folders, where a search or a query sees more than their records' fields."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from mocknetsuite.cabinet import files, folders
from mocknetsuite.query import tree
from mocknetsuite.query.tables import Column, Table
from mocknetsuite.records.fields import FieldType

# Assumed: a search of files calls these fields created, modified and availablewithoutlogin.
_RENAMED = {"createddate": "created", "lastmodifieddate": "modified", "isonline": "availablewithoutlogin"}


def with_url(file: Table) -> Table:
    url = tree.op(
        "concat", tree.text(files.URL_PREFIX), tree.op("integer_text", file.columns["id"].value.node)
    )
    return replace(file, columns={**file.columns, "url": Column.of(FieldType.TEXT, url)})


def searched(columns: Mapping[str, Column]) -> dict[str, Column]:
    """A file's columns, as a search has them."""
    found = {_RENAMED.get(name, name): column for name, column in columns.items()}
    # Assumed: a search gives a file's size as documentsize, in kilobytes, rounded up.
    kilobytes = tree.op("ceil", tree.op("divide", found.pop("filesize").value.node, tree.integer(1024)))
    return {**found, "documentsize": Column.of(FieldType.INTEGER, tree.op("whole", kilobytes))}


def with_subfolders(given: Sequence[Any]) -> tuple[Any, ...]:
    # Reported: a search of files by folder finds those in its subfolders too.
    return (*given, *folders.below(map(str, given)))
