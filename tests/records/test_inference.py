from datetime import datetime
from decimal import Decimal

import pytest
from django.utils import timezone

from mocknetsuite.n import query, record, search
from mocknetsuite.query import suiteql
from mocknetsuite.records import inference
from mocknetsuite.records.models import CustomField, CustomRecordType, SystemNote
from mocknetsuite.scripting.steps import stall
from tests.support import bill, custom_field, refused, run, scheduled, submit, vendor

pytestmark = pytest.mark.usefixtures("account")

THING, FIELD = "customrecord_thing", "custrecord_x"
MIDNIGHT = datetime(2027, 3, 4, tzinfo=timezone.get_default_timezone())
AFTERNOON = MIDNIGHT.replace(hour=15)


def thing(value):
    return record.create(THING).set_value(FIELD, value).save()


def held(thing_id):
    return record.load(THING, thing_id).get_value(FIELD)


def found(*filters, of=THING):
    return [int(result.id) for result in search.create(of, list(filters)).run().get_range(0, 10)]


def rows(sql, *params):
    return [result.values for result in query.run_suiteql(sql, params).results]


@pytest.mark.parametrize(
    ("given", "kind", "read"),
    [
        ([5, 5.5], "FLOAT", [5, Decimal("5.5")]),
        ([True, "", "F"], "CHECKBOX", [True, False, False]),
        (["007", 8], "TEXT", ["007", "8"]),
        (["a", "b" * 5_000], "CLOBTEXT", ["a", "b" * 5_000]),
        ([5, "1.50", "-2"], "FLOAT", [5, Decimal("1.5"), -2]),
        ([5, "+15551234567"], "TEXT", ["5", "+15551234567"]),
        ([5, "12e3"], "TEXT", ["5", "12e3"]),
        ([5, "1_0"], "TEXT", ["5", "1_0"]),
        ([5, "0.12345678901234567"], "TEXT", ["5", "0.12345678901234567"]),
        ([[1], "2,03"], "TEXT", ["1", "2,03"]),
        ([5, "five"], "TEXT", ["5", "five"]),
        ([None, True, "X"], "TEXT", ["", "T", "X"]),
        ([MIDNIGHT], "DATE", [MIDNIGHT.date()]),
        ([MIDNIGHT, AFTERNOON], "DATETIMETZ", [MIDNIGHT, AFTERNOON]),
        (["1", [2, "3"]], "MULTISELECT", [["1"], ["2", "3"]]),
        ([[], ""], "UNTYPED", ["", ""]),
    ],
)
def test_a_field_takes_the_type_of_its_first_value_and_widens_for_the_next(given, kind, read):
    things = [thing(value) for value in given]

    assert list(CustomField.objects.values_list("type", "inferred")) == [(kind, True)]
    assert list(map(held, things)) == read


def test_submit_fields_takes_t_for_a_checkbox_and_text_for_a_date():
    record.submit_fields(
        "vendor", vendor(), {"custentity_a": "T", "custentity_b": "3/4/2027", "custentity_c": "n/a"}
    )

    assert [field.type for field in CustomField.objects.order_by("pk")] == ["CHECKBOX", "DATE", "TEXT"]


def test_a_field_with_no_type_yet_is_empty_to_every_filter_and_query():
    only = vendor()

    for operator, value in [("is", "F"), ("isempty", ""), ("isnot", "a")]:
        assert found(["custentity_x", operator, value], of="vendor") == [only]
    for operator, value in [("is", "T"), ("greaterthan", 0), ("before", "today")]:
        assert found(["custentity_x", operator, value], of="vendor") == []
    assert search.lookup_fields("vendor", only, ["custentity_y"]) == {"custentity_y": ""}
    assert rows("SELECT custentity_z, NVL(custentity_z, 3) FROM vendor WHERE custentity_z = ?", "F") == [
        [None, 3]
    ]
    assert rows("SELECT id FROM vendor WHERE custentity_x > SYSDATE OR custentity_x <> 'a'") == []
    assert rows(
        "SELECT BUILTIN.DF(custentity_y), COUNT(*) FROM vendor GROUP BY BUILTIN.DF(custentity_y)"
    ) == [[None, 1]]
    assert {field.type for field in CustomField.objects.all()} == {"UNTYPED"}


@pytest.mark.parametrize("kind", [int, str])
def test_a_filter_may_take_a_guessed_field_for_a_select_a_number_or_text(kind):
    nine, ten = thing(kind(9)), thing(kind(10))

    assert found([FIELD, "is", 9]) == [nine]
    assert found([FIELD, "greaterthan", 9]) == found([FIELD, "startswith", "1"]) == [ten]
    assert found([FIELD, "is", "nine"]) == []
    total = {"name": FIELD, "summary": "SUM"}
    assert search.create(THING, [], [total]).run().get_range(0, 1)[0].get_value(total) == "19"
    with refused("NOT_SIMULATED", "Correct the field's type"):
        found([FIELD, "before", "today"])


@pytest.mark.parametrize(
    ("other", "looked_up"),
    [(10, [{"value": "9", "text": "9"}]), ("10", [{"value": "9", "text": "9"}]), (0.5, "9"), ("Open", "9")],
)
def test_anyof_makes_a_select_of_a_field_that_holds_only_ids(other, looked_up):
    thing(other)
    nine = thing(9)

    assert found([FIELD, "anyof", "9"]) == found([FIELD, "is", 9]) == [nine]
    assert search.lookup_fields(THING, nine, FIELD) == {FIELD: looked_up}


def test_a_search_that_comes_before_the_first_value_can_make_a_select():
    assert found([FIELD, "anyof", 1]) == []
    empty, nine = thing(None), thing(9)

    assert search.lookup_fields(THING, nine, FIELD) == {FIELD: [{"value": "9", "text": "9"}]}
    assert found([FIELD, "anyof", "@NONE@"]) == found([FIELD, "noneof", 9]) == [empty]
    for field_id, text in [(FIELD, "Open"), ("custrecord_many", ["Open"])]:
        with refused("NOT_SIMULATED", "lacks its list"):
            record.create(THING).set_text(field_id, text)
    assert held(thing(0.5)) == Decimal("0.5")


def test_a_field_that_points_at_a_parent_is_a_select():
    child = thing(parent := vendor())

    assert record.load("vendor", parent).get_line_count(f"recmach{FIELD}") == 1
    assert search.lookup_fields(THING, child, FIELD)[FIELD][0]["value"] == str(parent)


def test_a_default_value_infers_its_field():
    assert held(record.create(THING, default_values={FIELD: 5}).save()) == 5


def test_a_guessed_checkbox_is_f_where_it_was_never_set_and_leaves_no_note():
    older = thing(None)
    thing(True)
    record.load(THING, older).save()

    assert rows(f"SELECT id FROM {THING} WHERE {FIELD} = 'F'") == [[older]]
    assert not SystemNote.objects.filter(field=FIELD).exists()


def test_a_query_gives_each_field_to_the_table_that_it_names_and_guesses_no_table():
    sql = """SELECT a.custrecord_a, custrecord_either, custbody_b, custcol_c
             FROM customrecord_a a, customrecord_b, transaction, transactionline"""

    assert rows(sql) == []
    applies = dict(CustomField.objects.values_list("scriptid", "applies_to"))
    assert sorted(applies) == ["custbody_b", "custcol_c", "custrecord_a"]
    assert applies["custrecord_a"] == ["customrecord_a"]
    assert CustomRecordType.objects.filter(inferred=True).count() == 2


def test_a_persons_query_creates_nothing():
    for sql in ("SELECT id FROM customrecord_typo", "SELECT custentity_typo FROM vendor"):
        with refused("SSS_SEARCH_ERROR_OCCURRED", "typo"):
            suiteql.run(sql)

    assert not CustomField.objects.exists()
    assert not CustomRecordType.objects.exists()


def test_an_inferred_field_spreads_to_a_second_type_and_a_declared_one_does_not():
    custom_field("custbody_declared", "TEXT", "invoice")
    bill_id = (
        record.load("vendorbill", bill())
        .set_value("custbody_x", 1)
        .set_value("custbody_declared", "a")
        .save()
    )

    credit = record.transform("vendorbill", bill_id, "vendorcredit")

    assert (credit.get_value("custbody_x"), credit.get_value("custbody_declared")) == (1, None)
    assert search.lookup_fields("vendorbill", bill_id, "custbody_declared") == {"custbody_declared": ""}
    assert [each.applies_to for each in CustomField.objects.order_by("pk")] == [
        ["invoice"],
        ["vendorbill", "vendorcredit"],
    ]


def test_a_record_that_is_open_while_its_field_widens_still_saves():
    stored = record.load(THING, thing(True))
    new = record.create(THING).set_value(FIELD, False)
    thing("maybe")

    assert (held(stored.save()), held(new.save())) == ("T", "F")


def test_a_running_script_sees_the_type_that_another_gave_a_field(account):
    seen = []

    def first(context):
        for _ in range(40):
            seen.append((found([FIELD, "is", "T"]), rows(f"SELECT {FIELD} FROM {THING}")))

    submit(scheduled(first, "first"))
    run(account, scheduled(lambda context: [stall(8), thing(True)], "second"))

    assert (seen[0], seen[-1]) == (([], []), ([1], [["T"]]))


def test_what_cannot_be_a_value_or_an_id_is_refused(monkeypatch):
    for value in ({"a": 1}, float("nan")):
        with refused("INVALID_FLD_VALUE"):
            thing(value)
    with refused("SSS_INVALID_SRCH_FILTER"):
        found(["custrecord_a'b", "is", 1])
    monkeypatch.setattr(inference, "MOST_INFERRED", 1)
    with refused("NOT_SIMULATED", "more than 1 inferred custom fields"):
        record.create(THING).get_value("custrecord_second")
