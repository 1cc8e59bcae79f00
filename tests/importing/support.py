"""Importing text in tests, and reading back what the account holds."""

import csv
import io
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from mocknetsuite.errors import InputError
from mocknetsuite.importing import exports
from mocknetsuite.records import references, store
from mocknetsuite.records.models import (
    CustomField,
    CustomRecordType,
    Entity,
    Item,
    OtherRecord,
    Sequence,
    SystemNote,
    Transaction,
    TransactionLine,
)

SAMPLES = Path(__file__).parent / "samples"
_TABLES = (Entity, Item, OtherRecord, Transaction, TransactionLine, Sequence, SystemNote)


def imported(type_id, content, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.csv")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = exports.Report()
        exports.run(type_id, path, exports.Options(**options), report, lambda *progress: None)
    return report


def sample(name):
    return (SAMPLES / f"{name}.csv").read_text(encoding="utf-8")


def cells_of(text):
    return list(csv.reader(io.StringIO(text)))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def everything():
    return [
        list(model.objects.order_by("pk").values()) for model in (*_TABLES, CustomField, CustomRecordType)
    ]


@contextmanager
def refused(*parts):
    """The import stops with a message that has these parts, and changes nothing."""
    before = everything()
    with pytest.raises(InputError) as caught:
        yield
    assert [part for part in parts if part not in str(caught.value)] == [], str(caught.value)
    assert everything() == before


def texts(type_id, record_id, fields):
    record = store.load(type_id, record_id)
    return [references.text(record.type.field(each), record.values.get(each)) for each in fields.split()]


def line_texts(type_id, record_id, fields):
    return [
        [references.text(sublist.field(each), line.get(each)) for each in fields.split()]
        for sublist, line in store.load(type_id, record_id).all_lines()
    ]
