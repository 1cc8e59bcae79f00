from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from mocknetsuite.n import search
from mocknetsuite.n.ui import message
from mocknetsuite.n.ui.server_widget import FieldType, create_form, create_list
from tests.hosting.support import failure, suitelet
from tests.pages.support import frame_url, visit_suitelet
from tests.support import vendor


def shown(pages, page):
    """Open a Suitelet that writes the page. Returns it, and the requests that the script gets."""
    requests = []

    def on_request(context):
        requests.append(context.request)
        context.response.write_page(page)

    return visit_suitelet(pages, suitelet(on_request)), requests


def submitted(pages, form, **typed):
    page, requests = shown(pages, form)
    page.save("main_form", **typed)
    return requests[-1]


def test_a_form_submits_what_was_typed_and_what_was_only_shown(pages):
    form = create_form("Form")
    form.add_field("custpage_Name", "text", "Name")
    form.add_field("ticked", "checkbox", "Ticked").default_value = "T"
    form.add_field("day", "date", "Day").default_value = datetime(2026, 3, 2, 1, tzinfo=UTC)
    form.add_field("note", "inlinehtml", "Note").default_value = '<input name="own" value="1">'
    form.add_field("many", "multiselect", "Many").add_select_option(1, "One")
    for display_type in ("HIDDEN", "INLINE", "DISABLED"):
        form.add_field(display_type, "integer", "").update_display_type(display_type).default_value = 0

    request = submitted(pages, form, custpage_name="Ann", ticked=None, many=["1", "2"])

    assert request.parameters == {
        "script": "customscript_page",
        "deploy": "customdeploy_1",
        "own": "1",
        "custpage_name": "Ann",
        "ticked": "F",
        "day": "3/1/2026",
        "many": "1\x052",
        "hidden": "0",
        "inline": "0",
        "disabled": "0",
    }


def test_a_select_lists_its_sources_records_or_takes_an_id(pages):
    form, acme = create_form("Form"), vendor("Acme")
    listed = form.add_field("vendor", "select", "Vendor", "vendor")
    listed.default_value = acme
    form.add_field("partner", "select", "Partner", "nosuchtype")

    page, _ = shown(pages, form)

    assert listed.get_select_options("ac", "startswith") == [{"value": str(acme), "text": "Acme"}]
    assert f'<option value="{acme}" selected>Acme' in page.html
    assert 'placeholder="Internal ID"' in page.html


@pytest.mark.parametrize("display_type", ["NORMAL", "INLINE"])
def test_values_stay_text_in_every_type_of_field_but_those_for_html(pages, display_type):
    form = create_form("<u>")
    form.add_page_init_message(message=message.create("ERROR", "<u>", "<u>"))
    sublist = form.add_sublist("lines", "INLINEEDITOR", "<u>", form.add_tab("tab", "<u>").id)
    for kind in set(FieldType) - {FieldType.INLINEHTML, FieldType.RICHTEXT}:
        form.add_field(kind, kind, "Label").update_display_type(display_type).default_value = '"><u>'
        sublist.add_field(kind, kind, "<u>").update_display_type(display_type)
        sublist.set_sublist_value(kind, 0, '"><u>')

    page, _ = shown(pages, form)

    assert "<u>" not in page.html
    assert page.html.count("&lt;u&gt;") > 2 * len(FieldType)


def lines_of(form, kind):
    sublist = form.add_sublist("lines", kind, "Lines")
    sublist.add_field("pick", "checkbox", "Pick")
    sublist.add_field("name", "text", "Name")
    for line, name in enumerate("ab"):
        sublist.set_sublist_value("name", line, name)
    return sublist


def test_a_list_submits_every_line_as_values_and_as_delimited_text(pages):
    lines_of(form := create_form("Form"), "LIST").add_field("best", "radio", "Best")

    request = submitted(pages, form, **{"lines:1:pick": "T", "lines:best": "0"})

    assert (request.get_line_count("lines"), request.get_sublist_value("lines", "name", 1)) == (2, "b")
    assert request.parameters["linesfields"] == "pick\x01name\x01best"
    assert request.parameters["linesdata"] == "F\x01a\x01T\x02T\x01b\x01F"


def test_an_editors_lines_can_be_changed_removed_and_added(pages):
    lines_of(form := create_form("Form"), "INLINEEDITOR")

    request = submitted(pages, form, **{"lines:lines": [1, 4, 5], "lines:1:name": "B", "lines:5:pick": "T"})

    assert request.sublists == {"lines": [{"pick": "F", "name": "B"}, {"pick": "T", "name": ""}]}


def test_an_upload_is_a_file(pages):
    (form := create_form("Form")).add_field("upload", "file", "Upload")

    upload = submitted(pages, form, upload=SimpleUploadedFile("a.csv", b"1,2")).files["upload"]

    assert (upload.name, upload.file_type, upload.get_contents()) == ("a.csv", "CSV", "1,2")


def test_parts_are_drawn_in_their_groups_and_tabs_and_in_the_order_given(pages):
    form = create_form("Form")
    form.add_tab("tab", "Label 4")
    form.add_subtab("subtab", "Label 5", "tab")
    form.add_field("last", "text", "Label 6", container="subtab")
    form.add_field_group("group", "Label 1")
    form.add_field("third", "text", "Label 3", container="group")
    form.insert_field(form.add_field("second", "text", "Label 2"), "third")

    text = shown(pages, form)[0].text
    places = [text.index(f"Label {number}") for number in range(1, 7)]

    assert places == sorted(places)


def test_a_page_says_that_its_client_script_does_not_run(pages):
    form = create_form("Form")
    form.client_script_module_path = "./client.js"
    form.add_button("go", "Go", "go()")

    page, _ = shown(pages, form)

    assert "client script (./client.js)" in page.text
    assert 'disabled title="Client scripts do not run here.">Go<' in page.html


def test_a_list_page_shows_objects_and_search_results_with_links(pages):
    acme, page = vendor("Acme"), create_list("Vendors")
    column = page.add_column("companyname", "text", "Name").set_url("/app/common/entity/vendor.nl")
    column.add_param_to_url("id", "id", dynamic=True)
    page.add_rows(search.create("vendor", columns=["companyname"]).run().get_range(0, 5))
    page.add_row({"id": 9, "companyname": "<b>"})

    html = shown(pages, page)[0].html

    assert f'vendor.nl?id={acme}">Acme<' in html
    assert 'vendor.nl?id=9">&lt;b&gt;<' in html


@pytest.mark.parametrize("sent", ["{", "[]", '{"fields": 1, "sublists": {"a": {}}}'])
def test_a_post_that_only_claims_to_be_the_form_is_refused(pages, sent):
    framed = frame_url(pages, suitelet(lambda context: None))

    assert failure(pages.post(framed, {"suitelab_shown": sent})) == (400, "INVALID_REQUEST")
