from mocknetsuite.admin.hosting.suitelets import url_of
from mocknetsuite.admin.parts import record_url
from mocknetsuite.n import record
from mocknetsuite.scripting.models import ScriptType
from mocknetsuite.scripting.restlets import JSON
from tests.hosting.support import program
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
    name.updateLayoutType({layoutType: serverWidget.FieldLayoutType.STARTROW}).setHelpText({help: "Who"});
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
