import pytest

from mocknetsuite.account.models import Email
from mocknetsuite.admin.hosting.suitelets import url_of
from mocknetsuite.admin.parts import record_url
from mocknetsuite.cabinet import files
from mocknetsuite.n import record
from mocknetsuite.outside.models import HttpRule
from mocknetsuite.scripting.models import ScriptType
from mocknetsuite.scripting.restlets import JSON
from orchestrator.console import people
from tests.hosting.support import failure, program
from tests.pages.support import visit, visit_suitelet
from tests.suitescript.support import deploy_js, module
from tests.support import bill

FORM = """({onRequest({request, response}) {
    if (request.method === "POST") {
        const picked = request.getSublistValue({group: "lines", name: "pick", line: 0});
        const {custpage_name: name, custpage_size: size} = request.parameters;
        return response.write({output: JSON.stringify([name, size, picked, request.getLineCount("lines")])});
    }
    const form = serverWidget.createForm({title: "Order", hideNavBar: true});
    const name = form.addField({id: "custpage_name", type: serverWidget.FieldType.TEXT, label: "Name"});
    name.isMandatory = true;
    name.updateLayoutType({layoutType: serverWidget.FieldLayoutType.STARTROW}).setHelpText({help: "A<br>B"});
    const size = form.addField("custpage_size", "select", "Size");
    size.addSelectOption({value: "", text: ""});
    size.addSelectOption({value: 2, text: "Large", isSelected: true});
    form.updateDefaultValues({custpage_name: "Ann"});
    const lines = form.addSublist({id: "lines", type: serverWidget.SublistType.LIST, label: "Lines"});
    lines.addField({id: "pick", type: "checkbox", label: "Pick"});
    lines.setSublistValue({id: "pick", line: 0, value: "T"});
    form.addPageInitMessage({message: message.create({type: message.Type.WARNING, title: "Mind"})});
    form.addSubmitButton({label: "Send"});
    response.writePage(form);
}})"""

EVENT = """({beforeLoad({type, UserEventType, form, request}) {
    if (type !== UserEventType.VIEW) throw new Error(type);
    form.clientScriptModulePath = "./client.js";
    form.addButton({id: "custpage_go", label: request ? request.method : "None", functionName: "go"});
    form.getField({id: "memo"}).updateDisplayType({displayType: serverWidget.FieldDisplayType.DISABLED});
    form.insertField({field: form.addField("custpage_note", "inlinehtml", " "), nextfield: "entity"});
    form.getButton("edit").isHidden = true;
}})"""


def test_a_suitelets_form_makes_the_round_trip(pages):
    deployment = deploy_js(ScriptType.SUITELET, module(FORM, "ui/serverWidget ui/message"))

    page = visit_suitelet(pages, url_of(deployment))

    assert "Mind" in page.text
    assert "required" in page.html
    assert "A<br>B" in page.html
    assert page.save("main_form").text == '["Ann","2","T",1]'


def test_before_load_changes_the_form_of_a_page_and_of_a_scripted_load(pages):
    bill_id = bill()
    deploy_js(ScriptType.USER_EVENT, module(EVENT, "ui/serverWidget"), record_type="vendorbill")

    text = visit(pages, record_url("vendorbill", bill_id)).text

    for change in ("Shown as: GET", "Display: DISABLED", "Type: INLINEHTML", "Removed", "./client.js"):
        assert change in text
    assert record.load("vendorbill", bill_id).id == bill_id


def test_a_restlet_answers_json_and_its_error_names_the_line(pages):
    source = "({post: (body) => ({sum: body.a + 1, at: new Date(0)}),\n delete: (given) => given.a.b})"
    deploy_js(ScriptType.RESTLET, module(source))
    client, url = program(), "/app/site/hosting/restlet.nl?script=customscript_test&deploy=1"

    assert client.post(url, {"a": 1}, JSON).json() == {"sum": 2, "at": "1970-01-01T00:00:00.000Z"}
    error = client.delete(url).json()["error"]
    assert error["code"] == "TypeError"
    assert "/SuiteScripts/test.js:2" in error["message"]


def answer(body, modules="", username="admin"):
    """What a Suitelet with this body answers. It has a `form` with a `sublist`."""
    source = f"""({{onRequest({{response}}) {{
        const form = serverWidget.createForm("Form");
        const sublist = form.addSublist("lines", "list", "Lines");
        {body};
    }}}})"""
    deployment = deploy_js(ScriptType.SUITELET, module(source, f"ui/serverWidget {modules}"))
    return program(username).get(url_of(deployment))


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("form.insertField({field: 'a', nextfield: 'b'})", "WRONG_PARAMETER_TYPE"),
        ("form.updateDefaultValues([1])", "WRONG_PARAMETER_TYPE"),
        ("serverWidget.createList('List').addRows({rows: 1})", "WRONG_PARAMETER_TYPE"),
        ("redirect.redirect('/app/' + 'é'.repeat(3000))", "NOT_SIMULATED"),
        (
            "for (const id of 'abc') sublist.addField(id, 'text', id);"
            "sublist.setSublistValue('a', 99999, 'x'); response.writePage(form)",
            "NOT_SIMULATED",
        ),
    ],
)
def test_a_page_that_cannot_be_made_is_refused(pages, body, code):
    assert failure(answer(body, "redirect")) == (400, code)


def test_odd_values_do_not_lose_the_page(pages):
    body = """
        sublist.tab = sublist.addField("sum", "currency", "Sum").container = null;
        sublist.updateTotallingFieldId("sum").setSublistValue("sum", 0, "1e999999999");
        form.addTab("tab", "Tab");
        form.addField("note", "text", "Note").defaultValue = {a: 1};
        response.writePage(form)"""

    assert 'value="[object Object]"' in answer(body).text


def test_a_script_can_call_a_suitelets_external_url_with_https(pages):
    HttpRule.objects.create(url="*/scriptlet.nl", body="Answered")
    body = "response.write(https.get(url.resolveScript('customscript_test', 1, true)).body)"

    assert answer(body, "https url").text == "Answered"


def test_a_script_can_email_the_person_who_is_signed_in(pages):
    send = "email.send({author: -5, subject: 'a', body: 'b', recipients: %s})"

    answer(send % "[runtime.getCurrentUser().id, null]", "email runtime")
    assert Email.objects.get().recipients == ["admin@example.com"]
    assert failure(answer(send % "[null]", "email")) == (400, "SSS_INVALID_TO_EMAIL")


def test_an_operator_cannot_change_code_through_a_script(pages):
    people.prepare()
    people.add("olga", "operator")
    save = "file.create({name: '%s', fileType: 'PLAINTEXT', contents: 'new', folder: -15}).save()"

    for body in (save % "test.js", "file.delete(file.load('./test.js').id)"):
        assert failure(answer(body, "file", "olga")) == (400, "INSUFFICIENT_PERMISSION")
    answer(save % "data.txt", "file", "olga")
    answer(save % "other.js", "file")
    assert files.read("/SuiteScripts/data.txt") == files.read("/SuiteScripts/other.js") == b"new"
