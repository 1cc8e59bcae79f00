from mocknetsuite.admin.parts import list_url, record_url
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import record, redirect, url
from mocknetsuite.records.models import Vendor
from orchestrator.console import people
from tests.hosting.support import program, suitelet
from tests.pages.support import visit
from tests.support import bill, user_event, vendor


def change_the_form(context):
    form = context.form
    form.add_button("custpage_send", "<b>Send</b>", "send()")
    form.remove_button("makecopy")
    form.get_field("memo").is_mandatory = True
    form.get_field("entity")
    form.get_sublist("expense").get_field("custcol_absent").update_display_type("hidden")
    assert form.get_field("custpage_absent") is None


def test_a_records_page_lists_what_before_load_did_to_the_form(pages):
    user_event("vendorbill", before_load=change_the_form)

    html = visit(pages, record_url("vendorbill", bill())).html

    for row in [
        "custpage_send</td><td>Shown as: &lt;b&gt;Send",
        "makecopy</td><td>Removed",
        "memo</td><td>Mandatory",
        "expense.custcol_absent</td><td>Display: HIDDEN",
    ]:
        assert row in html
    assert "<td>entity</td>" not in html


def test_a_scripted_load_has_a_form_and_no_request_and_a_page_has_both(pages):
    seen, bill_id = [], bill()
    user_event("vendorbill", "form", before_load=change_the_form)
    user_event("vendorbill", before_load=seen.append)

    record.load("vendorbill", bill_id)
    visit(pages, url.resolve_record("vendorbill", str(bill_id), True, {"custparam_a": 1}))

    assert [(each.type, each.form.buttons[0].id) for each in seen[1:]] == [("edit", "custpage_send")]
    assert (seen[0].request, seen[1].request.parameters["custparam_a"]) == (None, "1")


def test_before_load_fills_in_a_new_record_and_leaves_a_stored_one_as_it_is(pages):
    user_event("vendor", before_load=lambda context: context.new_record.set_value("companyname", "Scripted"))

    assert "Scripted" in visit(pages, f"{list_url(Vendor)}add/").values().values()
    assert "Scripted" not in visit(pages, record_url("vendor", vendor())).values().values()


def test_a_record_opens_when_before_load_fails_and_a_viewer_runs_no_script(pages):
    def fail(context):
        raise SuiteScriptError("NO_ENTRY", "Keep out.")

    user_event("vendor", before_load=fail)
    address = record_url("vendor", vendor())

    assert "beforeLoad failed: Keep out." in visit(pages, address).text
    people.prepare()
    pages.force_login(people.add("viewer", "viewer"))
    assert "beforeLoad failed" not in visit(pages, address).text


def test_after_submit_redirects_a_person_and_not_a_suitelet_that_saves(pages):
    acme = vendor()
    address = suitelet(lambda context: record.submit_fields("vendor", acme, {"companyname": "Acme"}))
    user_event("vendor", after_submit=lambda _: redirect.to_suitelet("customscript_page", "customdeploy_1"))

    assert visit(pages, record_url("vendor", acme)).save().url.startswith("/app/site/hosting/scriptlet.nl")
    assert program().get(address).status_code == 200
