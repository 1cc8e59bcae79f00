from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from mocknetsuite.n import record
from mocknetsuite.records import store
from mocknetsuite.records.models import SystemNote
from tests.support import bill, custom_field, custom_record, refused, vendor

pytestmark = pytest.mark.usefixtures("account")


def test_the_second_of_two_loaded_copies_cannot_be_saved():
    vendor_id = vendor()
    first, second = record.load("vendor", vendor_id), record.load("vendor", vendor_id)
    first.set_value("phone", "1")
    second.set_value("phone", "2")
    first.save()

    with refused("RCRD_HAS_BEEN_CHANGED", "Record has been changed"):
        second.save()
    assert record.load("vendor", vendor_id).get_value("phone") == "1"


def test_a_save_that_changes_nothing_still_makes_other_copies_stale():
    loaded = record.load("vendor", vendor())
    record.submit_fields("vendor", loaded.id, {})

    with refused("RCRD_HAS_BEEN_CHANGED"):
        loaded.save()


def test_a_custom_record_collides_under_its_own_code():
    loaded = record.load(custom_record(), store.create("customrecord_note", {"name": "a"}))
    record.submit_fields(loaded.type, loaded.id, {"name": "b"})

    with refused("CUSTOM_RECORD_COLLISION"):
        loaded.save()


def test_without_optimistic_locking_the_last_save_wins():
    loaded = record.load(
        custom_record(optimistic_locking=False), store.create("customrecord_note", {"name": "a"})
    )
    record.submit_fields(loaded.type, loaded.id, {"name": "b"})
    loaded.save()

    assert record.load(loaded.type, loaded.id).get_value("name") == "a"


def test_an_external_id_is_unique_within_its_group_whatever_its_case():
    bill(externalid="Éxt-1")
    vendor(externalid="Éxt-1")

    with refused("DUP_RCRD", "This record already exists"):
        bill(externalid="éXT-1")
    with refused("DUP_ENTITY"):
        store.create("employee", {"entityid": "Employee", "externalid": "éxt-1"})


def test_each_custom_record_type_has_its_own_ids():
    first, second = custom_record("customrecord_a"), custom_record("customrecord_b")

    assert [store.create(each, {"name": "x", "externalid": "same"}) for each in (first, second)] == [1, 1]
    with refused("DUP_CSTM_RCRD_ENTRY"):
        store.create(first, {"name": "y", "externalid": "same"})


def test_a_refused_save_leaves_nothing_and_can_be_tried_again():
    vendor(externalid="taken")
    new = record.create("vendor")
    new.set_value("companyname", "Second")
    new.set_value("externalid", "taken")
    with refused("DUP_ENTITY"):
        new.save()
    new.set_value("externalid", "free")

    assert new.save() == 2
    assert SystemNote.objects.filter(record_type="vendor").count() == 2


def test_empty_mandatory_fields_are_listed_by_label():
    new = record.create("expensereport")
    new.set_sublist_value("expense", "memo", 0, "Taxi")

    with refused("USER_ERROR", "Please enter value(s) for: Employee, Category, Amount"):
        new.save()


def test_only_custom_mandatory_fields_can_be_waived():
    bill_id = bill()
    custom_field("custbody_reason", "TEXT", "vendorbill", mandatory=True)

    with refused("USER_ERROR", "custbody_reason"):
        record.submit_fields("vendorbill", bill_id, {"memo": "x"})
    with refused("USER_ERROR", "Vendor"):
        record.submit_fields("vendorbill", bill_id, {"entity": None}, ignore_mandatory_fields=True)
    assert record.submit_fields("vendorbill", bill_id, {"memo": "x"}, ignore_mandatory_fields=True) == bill_id


@pytest.mark.parametrize(
    ("kind", "given", "read"),
    [
        ("TEXT", "100% <b>'é'</b> 😀", "100% <b>'é'</b> 😀"),
        ("TEXT", 12, "12"),
        ("CHECKBOX", True, True),
        ("CHECKBOX", None, False),
        ("INTEGER", "42", 42),
        ("INTEGER", 0, 0),
        ("INTEGER", None, ""),
        ("FLOAT", 0.1, Decimal("0.1")),
        ("CURRENCY", 0.1 + 0.2, Decimal("0.30")),
        ("CURRENCY", 2.675, Decimal("2.68")),
        ("CURRENCY", "9999999999999.99", Decimal("9999999999999.99")),
        ("DATE", date(2027, 2, 28), date(2027, 2, 28)),
        ("DATE", datetime(2027, 3, 1, 2, tzinfo=UTC), date(2027, 2, 28)),
        ("DATETIMETZ", datetime(2027, 3, 1, 2, 3, 4, tzinfo=UTC), datetime(2027, 3, 1, 2, 3, 4, tzinfo=UTC)),
    ],
)
def test_a_custom_field_gives_back_what_it_was_given(kind, given, read):
    custom_field("custentity_x", kind, "vendor")

    assert record.load("vendor", vendor(custentity_x=given)).get_value("custentity_x") == read


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        ("CHECKBOX", "T"),
        ("INTEGER", 1.5),
        ("INTEGER", True),
        ("CURRENCY", "ten"),
        ("CURRENCY", float("nan")),
        ("CURRENCY", 10**13),
        ("DATE", "1/4/2027"),
        ("DATETIMETZ", datetime(9999, 12, 31, 23, tzinfo=UTC)),
        ("DATE", date(1, 1, 1)),
        ("EMAIL", "nobody"),
        ("TEXT", "a\0b"),
        ("TEXT", ["a"]),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(kind, given):
    custom_field("custentity_x", kind, "vendor")

    with refused("INVALID_FLD_VALUE", "custentity_x"):
        record.create("vendor").set_value("custentity_x", given)


def test_text_past_its_length_is_refused():
    with refused("EXCEEDED_MAX_FIELD_LENGTH", "( 300 )"):
        vendor("x" * 301)


def test_a_select_points_at_a_custom_list():
    custom_field("custentity_size", "SELECT", "vendor", source=custom_record("customlist_size"))
    large = store.create("customlist_size", {"name": "Large"})

    loaded = record.load("vendor", vendor(custentity_size=large))

    assert (loaded.get_value("custentity_size"), loaded.get_text("custentity_size")) == ("1", "Large")
    with refused("INVALID_KEY_OR_REF", "Invalid custentity_size reference key 2."):
        vendor(custentity_size=2)


def test_an_inactive_record_keeps_its_old_references_and_takes_no_new_ones():
    vendor_id = vendor()
    bill_id = bill(entity=vendor_id)
    record.submit_fields("vendor", vendor_id, {"isinactive": True})

    assert record.submit_fields("vendorbill", bill_id, {"memo": "still fine"}) == bill_id
    with refused("INVALID_KEY_OR_REF"):
        bill(entity=vendor_id)


def test_a_value_outlives_its_field_being_taken_off_the_type():
    field = custom_field("custentity_x", "TEXT", "vendor")
    vendor_id = vendor(custentity_x="kept")
    field.applies_to = []
    field.save()
    record.load("vendor", vendor_id).save()
    field.applies_to = ["vendor"]
    field.save()

    assert record.load("vendor", vendor_id).get_value("custentity_x") == "kept"


def test_system_notes_record_each_changed_field_as_text():
    bill_id = bill(memo="old")
    record.submit_fields(
        "vendorbill", bill_id, {"memo": None, "approvalstatus": 3, "duedate": date(2027, 2, 1)}
    )

    notes = SystemNote.objects.filter(record_type="vendorbill").order_by("id")
    assert list(notes.values_list("type", "field", "oldvalue", "newvalue")) == [
        ("Create", None, None, None),
        ("Change", "approvalstatus", "Approved", "Rejected"),
        ("Set", "duedate", None, "2/1/2027"),
        ("Unset", "memo", "old", None),
        ("Change", "status", "Open", "Rejected"),
    ]


def test_a_record_that_another_points_at_cannot_be_deleted():
    vendor_id = vendor()
    bill_id = bill(entity=vendor_id)

    with refused("THIS_RECORD_CANNOT_BE_DELETED_BECAUSE_IT_HAS_DEPENDENT_RECORDS"):
        record.delete("vendor", vendor_id)
    record.delete("vendorbill", bill_id)
    record.delete("vendor", vendor_id)
    with refused("RCRD_DSNT_EXIST"):
        record.load("vendor", vendor_id)


def test_a_record_cannot_be_below_itself_or_have_a_blank_name():
    child = store.create("subsidiary", {"name": "Child", "parent": 1})

    with refused("USER_ERROR", "Parent Subsidiary cannot be the record itself"):
        record.submit_fields("subsidiary", 1, {"parent": child})
    for type_id, values in [("subsidiary", {"name": " "}), ("employee", {"entityid": " "})]:
        with refused("USER_ERROR", "Please enter value(s) for: Name"):
            store.create(type_id, values)


def test_loading_names_what_is_wrong():
    with refused("SSS_RECORD_TYPE_MISMATCH", "vendorbill"):
        record.load("expensereport", bill())
    with refused("INVALID_RCRD_TYPE"):
        record.load("customrecord none", 1)
    with refused("SSS_MISSING_REQD_ARGUMENT", "id"):
        record.load("vendor", None)


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda: record.create("restlet"), "restlet"),
        (lambda: record.create("vendor").get_value("balance"), "balance"),
        (lambda: record.create("vendor").get_line_count("links"), "links"),
    ],
)
def test_what_is_not_simulated_is_refused_by_name(attempt, named):
    with refused("NOT_SIMULATED", named):
        attempt()
