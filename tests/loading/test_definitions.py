"""Custom records, lists, fields and roles."""

from decimal import Decimal

import pytest

from mocknetsuite.account.roles import Level, Role
from mocknetsuite.records import schema, store
from mocknetsuite.records.models import CustomField, OtherRecord
from tests.loading.support import load, reasons, sdf, xml
from tests.support import custom_field, vendor

pytestmark = pytest.mark.usefixtures("account")


def sizes(*names):
    values = "".join(xml("customvalue", f"val_{name.lower()}", value=name) for name in names)
    return xml("customlist", "customlist_size", name="Size", customvalues=values)


def own_field(name, kind, **elements):
    return xml("customrecordcustomfield", f"custrecord_{name}", label=name, fieldtype=kind, **elements)


def on_vendors(kind, **elements):
    return xml(
        "entitycustomfield", "custentity_a", label="A", fieldtype=kind, appliestovendor="T", **elements
    )


def test_records_lists_and_defaults_may_refer_to_each_other_in_any_order(tmp_path):
    fields = [
        own_field(
            "size",
            "SELECT",
            selectrecordtype="[scriptid=customlist_size]",
            defaultselection="[scriptid=customlist_size.val_large]",
        ),
        own_field("next", "SELECT", selectrecordtype="[scriptid=customrecord_box]"),
        own_field("price", "CURRENCY"),
    ]
    boxes = [
        xml(
            "instance",
            "first",
            name="First",
            custrecord_price="1.50",
            custrecord_next="[scriptid=customrecord_box.second]",
        ),
        xml("instance", "second", name="Second", custrecord_size="[ACCOUNT_SPECIFIC_VALUE]"),
    ]
    box = xml(
        "customrecordtype",
        "customrecord_box",
        customrecordcustomfields="".join(fields),
        instances="".join(boxes),
    )
    report = load(tmp_path, sdf(box, sizes("Small", "Large")))
    first = store.load("customrecord_box", 1).values
    assert (first["custrecord_price"], first["custrecord_next"]) == (Decimal("1.50"), 2)
    assert store.new("customrecord_box").values["custrecord_size"] == 2
    assert "custrecord_size of second is left empty" in reasons(report.notes)
    assert report.skipped == []


def test_a_list_loaded_again_keeps_its_ids_and_peoples_edits(tmp_path):
    load(tmp_path, sdf(sizes("Small", "Large")))
    renamed = store.load("customlist_size", 1)
    renamed.set("name", "Tiny")
    store.save(renamed)
    load(tmp_path, sdf(sizes("Medium", "Small", "Large")))
    values = OtherRecord.objects.filter(type="customlist_size")
    assert dict(values.values_list("internalid", "title")) == {1: "Tiny", 2: "Large", 3: "Medium"}


def test_a_transaction_field_goes_where_its_flags_say(tmp_path):
    body = xml(
        "transactionbodycustomfield",
        "custbody_a",
        fieldtype="CHECKBOX",
        bodysale="T",
        bodypurchase="F",
        defaultchecked="T",
    )
    column = xml(
        "transactioncolumncustomfield",
        "custcol_a",
        fieldtype="TEXT",
        colexpense="T",
        sourcefrom="STDITEMITEMID",
    )
    report = load(tmp_path, sdf(body, column))
    assert store.new("salesorder").values["custbody_a"] is True
    assert "custbody_a" not in schema.record_type("vendorbill").by_id
    assert "custcol_a" in schema.record_type("vendorbill").sublist("expense").by_id
    assert "custcol_a is loaded without its sourcing" in reasons(report.notes)


def test_a_new_type_converts_stored_values_or_is_skipped(tmp_path):
    load(tmp_path, sdf(on_vendors("TEXT")))
    holder = vendor(custentity_a="12")
    assert "cannot become Date" in reasons(load(tmp_path, sdf(on_vendors("DATE"))).skipped)
    load(tmp_path, sdf(on_vendors("INTEGER")))
    assert store.load("vendor", holder).values["custentity_a"] == 12


@pytest.mark.parametrize(("inferred", "kind"), [(True, "INTEGER"), (False, "TEXT")])
def test_xml_replaces_an_inferred_field_but_not_one_that_a_person_made(tmp_path, inferred, kind):
    custom_field("custentity_a", "TEXT", "vendor", inferred=inferred)
    report = load(tmp_path, sdf(on_vendors("INTEGER")))
    assert (CustomField.objects.get().type, bool(report.skipped)) == (kind, not inferred)


def test_a_role_has_its_permissions(tmp_path):
    allowed = xml("permission", permkey="TRAN_VENDBILL", permlevel="CREATE")
    load(tmp_path, sdf(xml("role", "customrole_a", name="A", permissions=allowed)))
    role = Role.objects.get(scriptid="customrole_a")
    assert (role.level("TRAN_VENDBILL"), role.level("LIST_VENDOR")) == (Level.CREATE, Level.NONE)


def test_an_object_that_cannot_be_used_stops_no_other(tmp_path):
    objects = [
        xml("savedsearch", "customsearch_a"),
        xml("customlist", "bad id"),
        on_vendors("COLOUR"),
        sizes(),
        sizes(),
    ]
    report = load(tmp_path, sdf(*objects))
    assert report.objects == ["customlist_size"]
    for cause in ("<definition>", "Begin with customrecord", "<fieldtype> is 'COLOUR'", "already declared"):
        assert cause in reasons(report.skipped)


def test_an_instance_is_loaded_without_a_value_that_does_not_fit(tmp_path):
    route = xml(
        "customrecordtype",
        "customrecord_route",
        customrecordcustomfields=own_field("kind", "SELECT", selectrecordtype="-100"),
        instances=xml("instance", "val_1", name="Bills", custrecord_kind="VENDORBILL"),
    )
    report = load(tmp_path, sdf(route))
    assert "custrecord_kind of val_1 is left empty" in reasons(report.notes)
    assert store.load("customrecord_route", 1).values["name"] == "Bills"
