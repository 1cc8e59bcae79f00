import base64

import pytest

from mocknetsuite.n import record, render
from mocknetsuite.records import store
from mocknetsuite.scripting.http import ServerResponse
from tests.support import bill, refused, vendor

DATA = {"name": "a&b", "total": 1234.5678, "open": True, "lines": [{"n": 1}, {"n": 2}], "none": []}


def filled(template):
    renderer = render.create()
    renderer.template_content = template
    renderer.add_custom_data_source("d", "OBJECT", DATA)
    return renderer.render_as_string()


def content(file):
    return base64.b64decode(file.get_contents())


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("${d.name} ${d.name?html} ${d['name']?upper_case}", "a&b a&amp;b A&B"),
        (
            "${d.total} ${d.total?c} ${1 + 2 * 50} ${(1 - 3) / 4} ${'n' + 1}",
            "1,234.568 1234.5678 101 -0.5 n1",
        ),
        ("[${d.no.such}] ${d.no!'none'} ${d.no!}${d.lines[1].n} ${d.lines?size}", "[] none 2 2"),
        ("<#list d.lines as l>${l_index}:${l.n}<#if l_has_next>, </#if></#list>", "0:1, 1:2"),
        ("<#list d.none as l>x<#else>empty</#list>", "empty"),
        ("<#if d.total lt 5>a<#elseif (d.total > 5) && d.name != '>'>b<#else>c</#if>", "b"),
        ("<#if d.no?? || !d.open || d.none?has_content>a<#else>b</#if>", "b"),
        ("<#assign t = 0/><#list d.lines as l><#assign t = t + l.n></#list>${t}", "3"),
        ("a\n  <#if d.open>\n  b\n  </#if> <#-- ${x?y} -->\n\nc", "a\n  b\n\nc"),
    ],
)
def test_a_template_is_filled_in(account, template, text):
    assert filled(template) == text


def test_a_custom_field_that_nothing_has_used_prints_as_empty(account):
    renderer = render.create()
    renderer.template_content = "[${r.custbody_a}${r.entity.custentity_b}${r.expense[0].custcol_c}]"
    renderer.add_record("r", record.load("vendorbill", bill()))

    assert renderer.render_as_string() == "[]"


def test_the_rest_of_freemarker_is_refused_by_name(account):
    for template, name in {
        "<#macro m></#macro>": "<#macro>",
        "<@m/>": "<@m>",
        "${d.total?round}": "?round",
        "${nsformat_currency(d.total)}": "nsformat_currency",
        "<#list d as key, value></#list>": "key, value",
        "<#if d.name gt 1></#if>": "d.name gt 1",
        "<#if true>" * 51: "nested over 50",
        "<#assign s = 'x'>" + "<#assign s = s + s>" * 30: "10,000,000 characters",
    }.items():
        with refused("NOT_SIMULATED", name):
            filled(template)


def test_a_malformed_template_is_an_error(account):
    for template in ("${d.name", "<#if true>", "</#list>", "<#if true><#else><#else></#if>"):
        with refused("TEMPLATE_PARSING_ERROR"):
            filled(template)


def test_an_email_is_merged_with_its_records_whose_text_stays_text(account):
    supplier = vendor("<b> & Co", email="ap@example.com")
    template = {
        "name": "Bill",
        "subject": "For ${vendor.companyName}",
        "content": "${transaction.entity} (${transaction.entity.email}) ${transaction.memo}${recipient.email}"
        "<#list transaction.expense as line>${line.amount}</#list> ${companyInformation.companyName}",
    }

    merged = render.merge_email(
        store.create("emailtemplate", template),
        entity={"type": "vendor", "id": supplier},
        transaction_id=bill("1200.50", entity=supplier),
    )

    assert merged.subject == "For <b> & Co"
    assert merged.body == "&lt;b&gt; &amp; Co (ap@example.com) $1,200.50 Parent Company"


def test_what_is_to_be_merged_or_printed_must_exist(account):
    with refused("RCRD_DSNT_EXIST", "emailtemplate 90"):
        render.merge_email(90)
    with refused("INVALID_FLD_VALUE"):
        render.merge_email(10**30)
    with refused("RCRD_DSNT_EXIST", "transaction 7"):
        render.transaction(7)


def test_a_printed_transaction_says_that_it_is_a_stand_in_and_lists_the_record(account):
    bill_id = bill("12.34", memo="(café) <i>")

    printed = render.transaction(bill_id)

    assert (printed.file_type, content(printed)[:5]) == ("PDF", b"%PDF-")
    for text in (b"stand-in made by suitelab", b"Amount: 12.34", b"Memo: \\(caf\xe9\\) <i>"):
        assert text in content(printed)
    assert "(café) &lt;i&gt;" in render.packing_slip(bill_id, "HTML").get_contents()


def test_a_pdf_from_a_template_holds_its_text_and_needs_well_formed_xml(account):
    renderer = render.create()
    renderer.template_content = (
        '<!DOCTYPE pdf PUBLIC "-//big.faceless.org//report" "report-1.1.dtd">'
        "<pdf><body><p>To&nbsp;${record.companyname}</p></body></pdf>"
    )
    renderer.add_record("record", record.load("vendor", vendor("A & B")))

    assert b"(To A & B)" in content(renderer.render_as_pdf())
    with refused("USER_ERROR", "Error Parsing XML"):
        render.xml_to_pdf("<pdf><body>A & B</body></pdf>")


def test_a_renderer_writes_to_a_suitelets_response(account):
    renderer, page, download = render.create(), ServerResponse(), ServerResponse()
    renderer.template_content = "<pdf><body>${1 + 1}</body></pdf>"

    renderer.render_to_response(page)
    renderer.render_pdf_to_response(download)

    assert page.text == "<pdf><body>2</body></pdf>"
    assert b"(2)" in content(download.file)
