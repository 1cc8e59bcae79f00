import pytest
from django.db import connection

from mocknetsuite import db
from mocknetsuite.query.search import indexes
from mocknetsuite.records import definitions
from mocknetsuite.records.models import CustomField, OtherRecord, TransactionLine
from tests.query.conftest import THING
from tests.query.test_search_filters import ids


def made():
    with connection.cursor() as cursor:
        tables = [model._meta.db_table for model in (OtherRecord, TransactionLine)]
        found = [name for table in tables for name in connection.introspection.get_constraints(cursor, table)]
    return [name for name in found if name.startswith("lookup_")]


@pytest.fixture
def eager(account, monkeypatch):
    monkeypatch.setattr(indexes, "MANY_ROWS", 1)
    yield
    for name in made():
        db.execute(f"DROP INDEX {name}")


def often(search_type, *term):
    (answer,) = {tuple(ids(search_type, [list(term)])) for _ in range(indexes.OFTEN + 1)}
    return list(answer)


def test_a_field_that_is_often_looked_up_is_indexed_and_answers_the_same(eager, thing, books):
    long = "x" * 200
    for text in ("Kit", "\N{KELVIN SIGN}IT", "kits", f"{long}1", f"{long}2"):
        thing("a", text=text)

    assert often(THING, "custrecord_text", "is", "kIT") == [1, 2]
    assert often(THING, "custrecord_text", "is", f"{long}2") == [5]
    assert often("transaction", "custcol_path", "anyof", "1.0", 7) == [books.approved]
    assert made() == ["lookup_otherrecord_custrecord_text", "lookup_transactionline_custcol_path"]


def test_a_small_table_is_not_indexed(thing):
    assert often(THING, "custrecord_count", "equalto", 1) == []
    assert made() == []


def test_an_indexed_field_can_still_change_its_type(eager, thing):
    thing("a", count=7)
    often(THING, "custrecord_count", "equalto", 7)
    field = CustomField.objects.get(scriptid="custrecord_count")
    field.type = "CLOBTEXT"
    definitions.declare(field)
    thing("b", count="".join(map(str, range(5000))))

    assert made() == ["lookup_otherrecord_custrecord_count"]
    assert often(THING, "custrecord_count", "is", "7") == [1]
