"""`db.transaction` must be all that `atomic()` is to the ORM."""

from contextlib import suppress

import pytest
from django.db import IntegrityError, transaction

from mocknetsuite import db
from mocknetsuite.records.models import Sequence, TransactionLine

pytestmark = pytest.mark.django_db(transaction=True)

INSERT = db.insert_sql(Sequence, ["name", "last"])


def names():
    return list(Sequence.objects.order_by("name").values_list("name", flat=True))


def test_an_error_takes_back_the_orms_writes_and_the_cursors():
    with suppress(KeyError), db.transaction():
        Sequence.objects.create(name="orm", last=1)
        db.execute(INSERT, ["cursor", 1])
        raise KeyError

    assert names() == []


@pytest.mark.parametrize("inner", [db.transaction, transaction.atomic])
def test_an_inner_transaction_fails_alone(inner):
    with db.transaction():
        db.execute(INSERT, ["outer", 1])
        with pytest.raises(IntegrityError), inner():
            db.execute_many(INSERT, [["inner", 1], ["outer", 2]])

    assert names() == ["outer"]


def test_a_transaction_that_is_marked_for_rollback_keeps_nothing():
    with db.transaction():
        db.execute(INSERT, ["first", 1])
        transaction.set_rollback(True)
    with db.transaction():
        db.execute(INSERT, ["second", 1])

    assert names() == ["second"]


def test_hooks_run_after_a_commit_and_never_after_a_rollback():
    heard = []
    with suppress(KeyError), db.transaction():
        transaction.on_commit(lambda: heard.append("rolled back"))
        raise KeyError
    with db.transaction():
        transaction.on_commit(lambda: heard.append("committed"))
        assert heard == []

    assert heard == ["committed"]


def test_a_commit_that_fails_leaves_the_connection_usable():
    with pytest.raises(IntegrityError), db.transaction():
        TransactionLine.objects.create(transaction_id=404, line=1, sequence=1, mainline=False, data={})
    with db.transaction():
        db.execute(INSERT, ["after", 1])

    assert (names(), TransactionLine.objects.count()) == (["after"], 0)


def test_a_percent_sign_is_doubled_as_on_djangos_cursor():
    assert db.fetch("SELECT '%%s', '100%%', %s", ["%s"]) == [("%s", "100%", "%s")]


def test_ctrl_c_as_a_transaction_begins_leaves_none_open(monkeypatch):
    def interrupted(sql):
        monkeypatch.undo()
        db.execute(sql)
        raise KeyboardInterrupt

    monkeypatch.setattr(db, "execute", interrupted)
    with suppress(KeyboardInterrupt), db.transaction():
        monkeypatch.undo()
    with db.transaction():
        db.execute(INSERT, ["after", 1])

    assert names() == ["after"]
