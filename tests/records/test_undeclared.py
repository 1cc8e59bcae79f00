"""Standard types, fields and sublists that nothing declares."""

import pytest

from mocknetsuite.n import query, record
from mocknetsuite.records import store
from mocknetsuite.records.models import CustomField, CustomRecordType
from tests.records.test_orders import order
from tests.records.test_transforms import customer, found, made, read, widget
from tests.support import map_reduce, refused, vendor

pytestmark = pytest.mark.usefixtures("account")


def test_a_field_is_kept_searched_and_listed_as_inferred():
    vendor()
    record.submit_fields("vendor", kept := vendor(), {"bcn": "123"})

    assert read("vendor", kept, "bcn") == "123"
    assert found("vendor", [["bcn", "is", "123"]], "internalid", "taxidnum") == [[str(kept), ""]]
    assert query.run_suiteql("SELECT id FROM vendor WHERE bcn = '123'").as_mapped_results() == [{"id": kept}]
    assert {each.scriptid for each in CustomField.objects.filter(inferred=True)} == {"bcn", "taxidnum"}


def test_fields_and_sublists_widen_and_go_on_to_the_next_transaction():
    first = record.load("salesorder", order(1)).set_sublist_value("item", "taxcode", 0, 5)
    first_id = first.set_value("partner", 9).set_sublist_value("salesteam", "contribution", 0, 60).save()
    second = record.load("salesorder", order(1)).set_sublist_value("item", "taxcode", 0, "VAT")
    second.set_sublist_value("salesteam", "contribution", 0, "all").save()
    shipped = store.load("itemfulfillment", made("salesorder", first_id, "itemfulfillment"))

    assert record.load("salesorder", first_id).get_sublist_value("salesteam", "contribution", 0) == "60"
    assert (shipped.values["partner"], shipped.line("item", 0)["taxcode"]) == (9, "5")
    assert found("salesorder", [["mainline", "is", "F"]], "taxcode") == [["5"], ["VAT"]]


def test_a_field_that_another_transaction_declares_keeps_that_type():
    record.submit_fields("salesorder", order(1), {"duedate": "3/4/2027"})

    assert found("transaction", [["duedate", "on", "3/4/2027"], "and", ["mainline", "is", "T"]], "type") == [
        ["SalesOrd"]
    ]


def test_widening_a_field_leaves_alone_a_declared_one_of_the_same_id():
    company = store.create("customer", {"companyname": "A", "creditlimit": 5})
    record.create("task").set_value("creditlimit", 1).save()
    record.create("task").set_value("creditlimit", True).save()

    assert read("customer", company, "creditlimit") == 5


def test_a_type_is_kept_in_its_group():
    assert found("phonecall", [["assigned", "anyof", 1]], "title") == []
    task = record.create("task").set_value("title", "Call back").set_value("status", "PROGRESS").save()
    estimate = record.create("estimate").set_value("entity", customer())
    estimate.set_sublist_value("item", "item", 0, widget()).save()

    assert found("task", [["status", "anyof", "PROGRESS"]], "internalid", "title") == [
        [str(task), "Call back"]
    ]
    assert found("transaction", [["type", "anyof", "Estimate"]], "item") == [[""], [str(widget())]]
    assert CustomRecordType.objects.filter(inferred=True).count() == 3


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda: found("customer", [["balance", "greaterthan", 0]]), "balance"),
        (lambda: found("item", [["quantityavailable", "greaterthan", 0]]), "quantityavailable"),
        (lambda: found("customer", [["unheardof", "isempty", ""]]), "unheardof"),
        (lambda: found("estimate", [["status", "anyof", "Estimate:A"]]), "status"),
        (lambda: record.create("estimate").get_value("total"), "total"),
        (lambda: record.create("salesorder").get_value("amountremaining"), "amountremaining"),
        (lambda: record.create("salesorder").set_value("discountrate", -5), "discountrate"),
        (lambda: record.create("salesorder").set_value("shipcity", "Reno"), "shipcity"),
        (lambda: record.load("salesorder", order(1)).get_sublist_value("item", "type", 0), "type"),
        (lambda: record.create("inventoryitem").get_line_count("locations"), "locations"),
        (lambda: record.create("customtransaction_x"), "customtransaction_x"),
    ],
)
def test_what_netsuite_would_work_out_is_refused_by_name(attempt, named):
    with refused("NOT_SIMULATED", named):
        attempt()


def test_a_type_that_netsuite_lacks_is_invalid():
    with refused("INVALID_RCRD_TYPE", "SALESORDERS"):
        record.create("salesorders")


def test_roles_and_deployments_are_searched():
    deployment = map_reduce()
    idle = [["script.scriptid", "is", "customscript_job"], "and", ["status", "anyof", "NOTSCHEDULED"]]

    assert found("scriptdeployment", idle, "internalid", "script") == [
        [str(deployment.pk), str(deployment.script_id)]
    ]
    assert found("role", [["internalid", "anyof", 3]], "name") == [["Administrator"]]
