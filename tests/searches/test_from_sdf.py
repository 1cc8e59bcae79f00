import pytest

from mocknetsuite.n import search
from mocknetsuite.records.models import CustomField
from mocknetsuite.scripting.models import SavedSearch
from mocknetsuite.suitescript.loading import limits
from tests.loading.support import load, reasons, script, sdf, xml
from tests.searches.packed import criterion, dependency, packed, result, saved_search, sort
from tests.support import bill, refused, vendor

pytestmark = pytest.mark.usefixtures("account")

NAME = result("Vendor_COMPANYNAME")
START, END = "2026-03-10 07:00:00.0 UTC", "2026-03-11 06:59:00.0 UTC"


def loaded(folder, *objects):
    report = load(folder, sdf(*objects))
    assert not report.skipped
    return search.load("customsearch_a")


def rows(found):
    return [[each.get_value(column) for column in each.columns] for each in found.run().get_range(0, 100)]


def dated(operator, period, *dates, kind="DATETIME"):
    return criterion("Transaction_DATECREATED", kind, period, *dates, FIELD_MODIFIER=operator)


def test_filters_get_the_names_and_values_that_scripts_use(tmp_path):
    through = "CustomDataDescriptor"
    expected = {
        criterion(
            "Transaction_TYPE", "SELECT", "ANYOF", "SalesOrd", "CustInvc"
        ): "type anyof SalesOrd CustInvc",
        criterion("Transaction_MAINLINE", "CHECKBOX", "F"): "mainline is F",
        criterion("Transaction_AMOUNT", "CURRENCY", "GTE", "5", "9"): "amount greaterthanorequalto 5",
        criterion("Transaction_TOTALAMOUNT", "CURRENCY", "BETWEEN", "5", "9"): "total between 5 9",
        criterion("CF_CUSTBODY_X", "TEXT", "ISNOTEMPTY"): "createdFrom.custbody_x isnotempty ",
        criterion(("AAB_CUSTRECORD_X", "x"), "TEXT", "IS", "a"): "CUSTBODY_Y.custrecord_x is a",
        criterion(("AAB_Custom_NAME", "y"), "TEXT", "IS", "a"): "CUSTBODY_Y.name is a",
        criterion(
            "Transaction_FORMULATEXT", "TEXT", "IS", "a", FIELD_FORMULA="NVL({memo}, &apos;a&apos;)"
        ): "formulatext: NVL({memo}, 'a') is a",
        dated("ON", "YESTERDAY", START, END): "datecreated on yesterday",
        dated("WITHIN", "LM", START, END): "datecreated within lastmonth",
        dated("AFTER", "CUSTOM", START, END): "datecreated after 3/10/2026 11:59 pm",
        dated("BEFORE", "CUSTOM", START, END): "datecreated before 3/10/2026 12:00 am",
        dated("WITHIN", "CUSTOM", START, END, kind="DATE"): "datecreated within 3/10/2026 3/10/2026",
    }
    depends = [
        dependency("x", through, scriptId="CUSTRECORD_X", recordDependency="y"),
        dependency("y", through, scriptId="CUSTBODY_Y"),
    ]
    found = loaded(tmp_path, saved_search("Transaction", expected, depends=depends))
    assert [" ".join(term) for term in found.filter_expression[::2]] == list(expected.values())


def test_or_not_and_parentheses_choose_the_rows(tmp_path):
    for name in ("Ash", "Alder", "Birch", "Cedar"):
        vendor(name)
    filters = [
        criterion("Vendor_COMPANYNAME", "TEXT", "STARTSWITH", "A", FIELD_NUM_LEFT_PARENS=1, FLAG_OR="true"),
        criterion("Vendor_COMPANYNAME", "TEXT", "IS", "Birch", FIELD_NUM_RIGHT_PARENS=1),
        criterion("Vendor_COMPANYNAME", "TEXT", "CONTAINS", "sh", FLAG_NOT="true"),
    ]
    found = loaded(tmp_path, saved_search("Vendor", filters, [NAME], [sort("Vendor_COMPANYNAME", "true")]))
    assert rows(found) == [["Birch"], ["Alder"]]


def test_it_sorts_by_fields_that_it_does_not_show_until_a_script_sorts_it(tmp_path):
    for name, email in (("B", "a@example.com"), ("A", "c@example.com"), ("C", "a@example.com")):
        vendor(name, email=email)
    order = [sort("Entity_EMAIL"), sort("Vendor_COMPANYNAME", "true")]
    found = loaded(tmp_path, saved_search(columns=[NAME], sorts=order))
    assert rows(found) == [["C"], ["B"], ["A"]]
    assert [list(row["values"]) for _, row in found.input_pairs()] == [["companyname"]] * 3
    found.columns = [search.create_column("companyname", sort="ASC")]
    assert rows(found) == [["A"], ["B"], ["C"]]


def test_a_summary_search_has_its_summary_columns_and_their_labels(tmp_path):
    bill("10.00"), bill("5.00")
    columns = [
        result("Transaction_TYPE", FIELD_SUMMARY_TYPE="GROUP"),
        result("Transaction_NUMBER"),
        result("Transaction_AMOUNT", FIELD_SUMMARY_TYPE="SUM", FIELD_LABEL="One", FIELD_SUMMARY_LABEL="All"),
    ]
    mainline = criterion("Transaction_MAINLINE", "CHECKBOX", "T")
    found = loaded(tmp_path, saved_search("Transaction", [mainline], columns, [sort("Transaction_TRANDATE")]))
    assert [column.label for column in found.columns] == ["Type", "All"]
    assert rows(found) == [["VendBill", "15.00"]]


def test_a_custom_type_and_a_lists_value_are_found_by_their_script_ids(tmp_path):
    sizes = [xml("customvalue", f"val_{name}", value=name) for name in ("small", "large")]
    depends = [
        dependency("type", "CustomRecordDescriptor", scriptId="CUSTOMRECORD_BOX"),
        dependency("value", "FilterValueDescriptor", field="CUSTOMLIST_SIZE", value="VAL_LARGE"),
    ]
    large = criterion("CUSTRECORD_SIZE", "SELECT", "ANYOF", ("VAL_LARGE", "value"))
    found = loaded(
        tmp_path,
        saved_search("Custom", [large], depends=depends, KEY_RECORD_TYPE=(7, "type")),
        xml("customlist", "customlist_size", name="Size", customvalues="".join(sizes)),
    )
    assert (found.search_type, found.filter_expression) == (
        "customrecord_box",
        [["custrecord_size", "anyof", "2"]],
    )
    # Trying it out, for the report, inferred nothing.
    assert not CustomField.objects.exists()


def test_a_part_that_is_not_understood_is_named_by_the_report_and_by_running_it(tmp_path):
    memo = ("Transaction_MEMO", "TEXT")
    unknown = {
        "the join of zz_transaction_type": criterion("ZZ_Transaction_TYPE", "SELECT", "ANYOF", "CustDep"),
        "the operator rhymes": criterion(*memo, "RHYMES", "a"),
        "the not at the parenthesis": criterion(
            *memo, "IS", "a", FLAG_NOT="true", FIELD_NUM_LEFT_PARENS=1, FIELD_NUM_RIGHT_PARENS=1
        ),
        "the period sfq": dated("WITHIN", "SFQ", START, END),
        "the choice between two dates": dated("AFTER", "CUSTOM", END, "2026-01-01 08:00:00.0 UTC"),
        "the time zone": dated("ON", "CUSTOM", "2026-03-09 14:00:00.0 UTC", kind="DATE"),
    }
    definition = saved_search(
        "Transaction",
        unknown.values(),
        [result("Transaction_AMOUNT", FIELD_FUNCTION="CUBE")],
        [sort("something else")],
        [criterion("Transaction_AMOUNT", "CURRENCY", "GT", "1")],
        MAX_ROWS=10,
    )
    notes = reasons(load(tmp_path, sdf(definition)).notes)
    for part in (*unknown, "the function cube", "something else", "the summary filter", "max_rows"):
        assert part in notes
        with refused("NOT_SIMULATED", part):
            search.load("customsearch_a").run()
    with refused("NOT_SIMULATED", "rhymes"):
        search.create("transaction", search.load("customsearch_a").filter_expression).run()


def test_a_value_that_a_search_would_ignore_is_unread(tmp_path):
    found = loaded(
        tmp_path, saved_search(filters=[criterion("Entity_INTERNALID", "SELECT", "ANYOF", "VAL_X")])
    )
    with refused("NOT_SIMULATED", "the values of internalid"):
        found.run()


def test_a_definition_that_cannot_be_unpacked_is_skipped(tmp_path):
    for cause, definition in {
        "larger than the limit": packed(" " * (limits.FILE_BYTES + 1)),
        "DOCTYPE": packed('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
        "holds no search": packed("<a/>"),
        "cannot be unpacked": xml("savedsearch", "customsearch_a", definition="0@GZC@1@H4sIAAAA"),
    }.items():
        assert cause in reasons(load(tmp_path, sdf(definition)).skipped)
    assert not SavedSearch.objects.exists()


def test_loading_again_changes_only_what_the_project_changed(tmp_path):
    loaded(tmp_path, saved_search(columns=[NAME]))
    SavedSearch.objects.update(internalid=77, title="Mine")
    found = loaded(tmp_path, saved_search(columns=[result("Entity_EMAIL")]))
    assert (found.search_id, found.title, [each.name for each in found.columns]) == (77, "Mine", ["email"])


def test_one_that_a_person_made_is_kept_unless_it_is_to_be_replaced(tmp_path):
    search.create("customer", title="Mine", id="customsearch_a").save()
    assert "--replace" in reasons(load(tmp_path, sdf(saved_search())).skipped)
    load(tmp_path, sdf(saved_search()), replace=True)
    assert search.load("customsearch_a").search_type == "vendor"


def test_one_file_brings_the_saved_search_that_it_names(tmp_path):
    project = sdf(saved_search(), job=script("search.load('customsearch_a')", search="N/search"))
    assert load(tmp_path, project, "src/FileCabinet/SuiteScripts/job.js").objects == ["customsearch_a"]
