from datetime import datetime
from decimal import Decimal

import pytest
from django.utils import timezone

from mocknetsuite.errors import InputError
from mocknetsuite.n import record, search
from mocknetsuite.query import suiteql
from mocknetsuite.records import definitions, store
from mocknetsuite.records.models import CustomField, SystemNote
from tests.support import bill, custom_field, refused, vendor

pytestmark = pytest.mark.usefixtures("account")

FIELD = "custentity_x"
AFTERNOON = datetime(2027, 3, 4, 15, 30, tzinfo=timezone.get_default_timezone())


def found(*filters):
    return [int(result.id) for result in search.create("vendor", list(filters)).run().get_range(0, 10)]


def redeclare(kind, rounding=False, **details):
    wanted = CustomField(scriptid=FIELD, label="X", type=kind, applies_to=["vendor"], **details)
    definitions.declare(wanted, rounding=rounding)


@pytest.mark.parametrize(
    ("kind", "given", "text", "looked_up", "queried"),
    [
        ("PERCENT", "12.5%", "12.5%", "12.5%", Decimal("0.125")),
        ("URL", "https://example.com", *["https://example.com"] * 3),
        ("TIMEOFDAY", AFTERNOON, "3:30 pm", "3:30 pm", "15:30:00"),
        ("DOCUMENT", "7", "7", [{"value": "7", "text": "7"}], 7),
        ("RICHTEXT", "<b>x</b>", *["<b>x</b>"] * 3),
    ],
)
def test_each_type_reads_in_its_own_way(kind, given, text, looked_up, queried):
    custom_field(FIELD, kind, "vendor")
    vendor_id = vendor(**{FIELD: given})

    assert record.load("vendor", vendor_id).get_text(FIELD) == text
    assert search.lookup_fields("vendor", vendor_id, FIELD) == {FIELD: looked_up}
    assert suiteql.run(f"SELECT {FIELD} FROM vendor").rows == [(queried,)]


def test_a_multiple_select_is_filtered_by_whole_ids_and_keeps_its_records_from_deletion():
    custom_field(FIELD, "MULTISELECT", "vendor", source="location")
    places = [store.create("location", {"name": f"Dock {number}"}) for number in range(1, 12)]
    both, last, none = vendor(**{FIELD: ["1", 2]}), vendor(**{FIELD: [places[-1]]}), vendor()

    assert record.load("vendor", both).get_value(FIELD) == ["1", "2"]
    assert search.lookup_fields("vendor", last, FIELD) == {FIELD: [{"value": "11", "text": "Dock 11"}]}
    assert found([FIELD, "anyof", 1, "@NONE@"]) == [both, none]
    assert found([FIELD, "allof", 1, 2]) == [both]
    assert found([FIELD, "noneof", 2]) == [last, none]
    with refused("INVALID_KEY_OR_REF"):
        vendor(**{FIELD: [1, 99]})
    with refused("THIS_RECORD_CANNOT_BE_DELETED_BECAUSE_IT_HAS_DEPENDENT_RECORDS"):
        record.delete("location", 2)


def test_a_password_is_in_no_system_note():
    custom_field(FIELD, "PASSWORD", "vendor")
    record.submit_fields("vendor", vendor(), {FIELD: "secret"})

    assert SystemNote.objects.get(field=FIELD).newvalue == "********"


def test_a_list_or_a_record_type_that_the_account_lacks_does_no_harm():
    custom_field(FIELD, "SELECT", "vendor", "partner", source="supportcase")
    vendor_id = vendor(**{FIELD: 42})

    assert found([FIELD, "anyof", 42]) == [vendor_id]
    assert record.load("vendor", vendor_id).get_value(FIELD) == "42"


def test_new_records_and_new_lines_start_with_their_defaults():
    custom_field("custbody_on", "CHECKBOX", "vendorbill", default="T")
    custom_field("custcol_share", "FLOAT", "vendorbill", default="2.5")
    loaded = record.load("vendorbill", bill())

    assert loaded.get_value("custbody_on") is True
    assert loaded.get_sublist_value("expense", "custcol_share", 0) == Decimal("2.5")


@pytest.mark.parametrize(
    ("old", "held", "new", "value"),
    [
        ("TEXT", "12.50", "CURRENCY", Decimal("12.50")),
        ("TEXT", "T", "CHECKBOX", True),
        ("TEXT", "3/4/2027", "DATE", AFTERNOON.date()),
        ("FLOAT", 5, "MULTISELECT", ["5"]),
        ("CHECKBOX", True, "TEXT", "T"),
    ],
)
def test_redeclaring_a_field_converts_what_is_stored(old, held, new, value):
    redeclare(old)
    vendor_id = vendor(**{FIELD: held})

    redeclare(new)

    assert record.load("vendor", vendor_id).get_value(FIELD) == value


@pytest.mark.parametrize(
    ("old", "held", "new", "cause"),
    [
        ("FLOAT", "5.5", {"kind": "INTEGER"}, "'5.5', which does not fit"),
        ("FLOAT", 9, {"kind": "SELECT", "source": "location"}, "is not in location"),
        ("TEXT", "00123", {"kind": "INTEGER"}, "would lose detail"),
        ("DATETIMETZ", AFTERNOON, {"kind": "DATE"}, "would lose detail"),
    ],
)
def test_a_value_that_does_not_fit_stops_the_change(old, held, new, cause):
    redeclare(old)
    vendor_id = vendor(**{FIELD: held})
    before = store.load("vendor", vendor_id).values

    with pytest.raises(InputError, match=f"vendor {vendor_id} holds .*{cause}"):
        redeclare(**new)

    assert store.load("vendor", vendor_id).values == before
