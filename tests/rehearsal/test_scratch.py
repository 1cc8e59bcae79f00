import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import OperationalError, connection

from mocknetsuite import db
from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.query import suiteql
from mocknetsuite.records import definitions, schema, store
from mocknetsuite.records.models import CustomField
from mocknetsuite.scripting import steps
from mocknetsuite.scripting.session import Session, acting
from orchestrator import datafolder
from orchestrator.drivers.simulated import Simulation
from orchestrator.rehearsal import scratch
from tests.support import scheduled, submit

pytestmark = pytest.mark.django_db


def described(table):
    """Its columns, constraints and indexes, in no order. Django names its own after the table's past."""
    columns = sorted(column[1:] for column in db.fetch(f"PRAGMA table_info('{table}')"))
    found = connection.introspection.get_constraints(connection.cursor(), table)
    sql = "SELECT sql FROM sqlite_master WHERE tbl_name = %s AND type != 'table' AND sql IS NOT NULL"
    indexes = sorted(text.partition(" ON ")[2] for (text,) in db.fetch(sql, [table]))
    rows = None if table == "account_clock" else db.fetch(f'SELECT COUNT(*) FROM "{table}"')
    return columns, sorted(map(repr, found.values())), indexes, rows


def tables():
    return {table: described(table) for table in connection.introspection.table_names()}


def test_a_kept_database_is_what_the_migrations_would_have_made(tmp_path):
    with scratch.database(), Simulation().entered():
        scratch.keep(tmp_path)
    with scratch.opened(tmp_path / datafolder.DATABASE) as kept, db.standing_in(kept):
        made = tables()
    with scratch.opened(":memory:") as migrated, db.standing_in(migrated):
        call_command("migrate", verbosity=0, skip_checks=True)
        ContentType.objects.clear_cache()
        assert made == tables()


def test_a_query_infers_its_field_in_each_new_account():
    for _ in range(2):
        with scratch.account(1, 1_000):
            assert not schema.custom_fields()
            suiteql.run("SELECT custentity_tier FROM vendor", infers=True)
            assert list(schema.custom_fields()) == ["custentity_tier"]


def test_each_account_is_queried_by_its_own_fields():
    sql = "SELECT custentity_tier FROM vendor"
    for kind, value in [("TEXT", "7"), ("INTEGER", 7)]:
        with scratch.account(1, 1_000):
            field = CustomField(scriptid="custentity_tier", label="Tier", type=kind, applies_to=["vendor"])
            definitions.declare(field)
            store.create("vendor", {"companyname": "Acme", "custentity_tier": "7"})
            assert suiteql.run(sql).rows == [(value,)]
    with scratch.account(1, 1_000), pytest.raises(SuiteScriptError, match="custentity_tier"):
        suiteql.run(sql)


def test_an_account_that_has_no_room_blames_the_temporary_folder():
    def fill():
        db.fetch("PRAGMA max_page_count = 1")
        for number in range(1_000):
            store.create("vendor", {"companyname": str(number)})

    with pytest.raises(InputError, match="temporary folder"), scratch.account(1, 1_000):
        fill()


def test_every_job_is_unwound_though_one_fails_at_it():
    unwound = []

    def execute(context):
        try:
            steps.stall(600)
        finally:
            unwound.append(True)
            raise OperationalError

    with scratch.account(1, 1_000) as simulation, acting(Session("Test")):
        for name in ("first", "second"):
            submit(scheduled(execute, name))
        simulation.sleep(60)

    assert len(unwound) == 2
