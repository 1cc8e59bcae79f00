from datetime import date

import pytest

from mocknetsuite import world
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import record, search
from mocknetsuite.records import store
from tests.query.conftest import THING, THING_FIELDS

FIELDS = [f"custrecord_{name}" for name in THING_FIELDS]


def results(search_type, filters=None, columns=None):
    return search.create(search_type, filters, columns).run().get_range(0, 1000)


def table(search_type, filters, columns):
    return [
        [result.get_value(column) for column in columns] for result in results(search_type, filters, columns)
    ]


@pytest.fixture
def full_and_empty(thing):
    vendor = store.create("vendor", {"companyname": "Vendor B"})
    values = {"text": "a", "count": 3, "ratio": "1.250", "price": "0.5", "flag": True, "vendor": vendor}
    return thing("full", day=date(2027, 2, 3), at=world.now(), **values), thing("empty")


def test_values_are_strings_but_for_checkboxes(full_and_empty):
    assert table(THING, None, FIELDS) == [
        ["a", "3", "1.25", ".50", "2/3/2027", "1/4/2027 9:05 am", True, "1"],
        ["", "", "", "", "", "", False, ""],
    ]


def test_only_a_select_has_text_and_only_a_requested_column_a_value(full_and_empty):
    full, empty = results(THING, None, ["custrecord_vendor", "id", "created"])

    assert (full.id, full.record_type, full.get_value("ID")) == ("1", THING, "1")
    assert (full.get_text("custrecord_vendor"), empty.get_text("custrecord_vendor")) == ("Vendor B", "")
    assert (full.get_text("created"), full.get_value("name")) == (None, None)


def test_map_reduce_input_has_its_own_shape(full_and_empty):
    found = search.create(THING, columns=["internalid", "custrecord_flag", "custrecord_vendor"])
    (key, full), (_, empty) = found.input_pairs()

    assert (key, full["recordType"], full["id"]) == ("1", THING, "1")
    assert full["values"] == {
        "internalid": {"value": "1", "text": "1"},
        "custrecord_flag": "T",
        "custrecord_vendor": {"value": "1", "text": "Vendor B"},
    }
    assert (empty["values"]["custrecord_flag"], empty["values"]["custrecord_vendor"]) == ("F", "")
    assert found.run().get_range(0, 1)[0].to_json()["values"] == {
        "internalid": [{"value": "1", "text": "1"}],
        "custrecord_flag": True,
        "custrecord_vendor": [{"value": "1", "text": "Vendor B"}],
    }


def test_lookup_fields_gives_selects_as_arrays(full_and_empty):
    full, empty = full_and_empty
    columns = ["custrecord_vendor", "custrecord_flag"]

    assert search.lookup_fields(THING, full, columns) == {
        "custrecord_vendor": [{"value": "1", "text": "Vendor B"}],
        "custrecord_flag": True,
    }
    assert search.lookup_fields(THING, str(empty), columns) == {
        "custrecord_vendor": [],
        "custrecord_flag": False,
    }
    assert search.lookup_fields(THING, 99, "name") == {}


def test_lookup_fields_reads_the_body_of_its_own_type(books):
    assert search.lookup_fields("transaction", books.bill, ["total", "status", "recordtype"]) == {
        "total": "12400.00",
        "status": [{"value": "open", "text": "Open"}],
        "recordtype": "vendorbill",
    }
    assert search.lookup_fields("expensereport", books.bill, "total") == {}
    with pytest.raises(SuiteScriptError, match="INVALID_FLD_VALUE"):
        search.lookup_fields("vendorbill", "4471x", "total")


def test_each_line_carries_its_header(books):
    columns = ["mainline", "amount", "memo", "memomain", "entity", "expensecategory", "total"]

    assert table("expensereport", [["internalid", "is", books.pending]], columns) == [
        [True, ".30", "Trip", "Trip", "1", "", ".30"],
        [False, ".10", "Bus", "Trip", "1", "1", ".30"],
        [False, ".20", "", "Trip", "1", "1", ".30"],
    ]
    assert table("journalentry", None, ["amount", "debitamount", "creditamount"]) == [
        ["7.00", "7.00", ""],
        ["-7.00", "", "7.00"],
    ]


def test_sorts_ignore_case_and_put_empty_values_at_the_large_end(thing):
    last, first = (store.create("vendor", {"companyname": name}) for name in ("Z", "a"))
    thing("1", text="b", count=10, vendor=last)
    thing("2", count=9, vendor=first)
    thing("3", text="C", count=10)

    def order(**sorts):
        columns = [search.create_column(f"custrecord_{name}", sort=sort) for name, sort in sorts.items()]
        return "".join(result.id for result in results(THING, None, columns))

    assert (order(text="ASC"), order(text="DESC"), order(vendor="ASC")) == ("132", "231", "213")
    assert (order(count="ASC"), order(count="ASC", text="DESC")) == ("213", "231")


def test_summaries_group_and_add_exactly(books):
    summaries = [("type", "GROUP"), ("internalid", "COUNT"), ("amount", "AVG"), ("entity", "MAX")]
    columns = [search.create_column(name, summary=summary) for name, summary in summaries]
    columns.append(search.create_column("amount", summary=search.Summary.SUM, sort=search.Sort.DESC))

    assert table("transaction", [["mainline", "is", "F"]], columns) == [
        ["VendBill", "1", "12400.00", "Vendor B", "12400.00"],
        ["ExpRept", "2", "37.70", "Employee A", "150.80"],
    ]


def test_a_summary_row_is_no_record(books):
    named, unnamed = results("expensereport", None, [{"name": "memomain", "summary": "GROUP"}])

    assert (named.get_value("memomain", summary="GROUP"), named.get_value("memomain")) == ("Trip", None)
    assert unnamed.to_json() == {"recordType": None, "id": "2", "values": {"GROUP(memomain)": "- None -"}}


def test_system_notes_can_be_searched(books):
    record.submit_fields("vendor", books.vendor, {"phone": "555"})
    filters = [
        ["recordtype", "anyof", "vendor"],
        "and",
        ["type", "anyof", "Set"],
        "and",
        ["date", "on", "today"],
    ]

    assert table("systemnote", filters, ["recordid", "field", "newvalue"]) == [["2", "PHONE", "555"]]


def test_pages_are_no_snapshot(thing):
    for number in range(11):
        thing(str(number))
    paged = search.create(THING, [["custrecord_flag", "is", "F"]]).run_paged(page_size=1)
    assert (paged.count, paged.page_size, [page.index for page in paged.page_ranges]) == (11, 5, [0, 1, 2])

    for result in paged.fetch(0).data:
        record.submit_fields(THING, result.id, {"custrecord_flag": True})

    assert [result.id for result in paged.fetch(1).data] == ["11"]
    with pytest.raises(SuiteScriptError, match="INVALID_PAGE_RANGE"):
        paged.fetch(3)


def test_a_range_ends_before_its_end_and_holds_a_thousand_at_most(account):
    periods = search.create("accountingperiod").run()

    assert [result.id for result in periods.get_range(9, 11)] == ["10", "11"]
    assert periods.get_range(5000, 6000) == []
    with pytest.raises(SuiteScriptError, match="SSS_SEARCH_RESULT_LIMIT_EXCEEDED"):
        periods.get_range(0, 1001)
    with pytest.raises(SuiteScriptError, match="SSS_INVALID_SEARCH_RESULT_INDEX"):
        periods.get_range(-1, 1)


def test_each_stops_unless_its_callback_returns_true(account):
    seen = []
    search.create("accountingperiod").run().each(seen.append)

    assert len(seen) == 1


def test_each_throws_after_four_thousand_where_map_reduce_input_goes_on(books):
    report = books.report(1, *[{"amount": 1}] * 4000)
    found, seen = search.create("expensereport", [["internalid", "is", report]]), []

    with pytest.raises(SuiteScriptError, match="SSS_SEARCH_FOR_EACH_LIMIT_EXCEEDED"):
        found.run().each(lambda result: seen.append(result) or True)

    assert (len(seen), len(list(found.input_pairs()))) == (4000, 4001)
    found.filter_expression += ["and", ["mainline", "is", "F"]]
    found.run().each(lambda result: True)


@pytest.mark.parametrize(
    ("search_type", "columns", "error"),
    [
        ("vendor", ["custbody_absent"], "SSS_INVALID_SRCH_COL:"),
        ("transaction", ["createddate"], "SSS_INVALID_SRCH_COL:"),
        ("vendor", ["email", {"name": "phone", "summary": "GROUP"}], "SSS_INVALID_SRCH_COL:.*email"),
        ("vendor", [{"name": "phone", "summary": "SUM"}], "SSS_INVALID_SRCH_COL:"),
        ("vendor", [{"name": "phone", "summary": "MEDIAN"}], "SSS_INVALID_SRCH_COLUMN_SUM"),
        ("vendor", [{"name": "name", "join": "messages"}], "NOT_SIMULATED.*join"),
        ("customrecord-absent", [], "INVALID_RCRD_TYPE"),
        ("inventorybalance", [], "NOT_SIMULATED.*inventorybalance"),
        ("", [], "SSS_MISSING_REQD_ARGUMENT"),
    ],
)
def test_a_type_or_column_that_cannot_be_searched_is_refused(account, search_type, columns, error):
    with pytest.raises(SuiteScriptError, match=error):
        results(search_type, None, columns)
