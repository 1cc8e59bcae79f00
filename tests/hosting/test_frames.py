import pytest
from django.test import Client

from mocknetsuite.admin.parts import record_url
from mocknetsuite.n import file, redirect, url
from mocknetsuite.n.types import EntryPoints
from mocknetsuite.scripting.http import ServerResponse
from mocknetsuite.scripting.models import ScriptType
from tests.hosting.support import FRAMED, failure, program, suitelet
from tests.pages.support import frame_url, visit
from tests.support import bill, custom_record, deploy, refused, vendor


def write(text):
    return lambda context: context.response.write(text)


def test_a_scripts_html_is_never_in_the_admins_page_and_always_sandboxed(pages):
    address = suitelet(write("<!DOCTYPE html><b>Own</b>"))
    framed = Client().get(frame_url(pages, address), headers=FRAMED)

    assert "<b>Own</b>" not in pages.get(address).text
    assert framed.text.startswith("<!DOCTYPE html><script")
    for response in (framed, program().get(address)):
        assert response.text.endswith("<b>Own</b>")
        assert response["Content-Security-Policy"].startswith("sandbox ")
        assert "allow-same-origin" not in response["Content-Security-Policy"]


def test_a_frames_url_in_a_window_of_its_own_leads_back_to_the_frame(pages):
    address = suitelet(write("Own"))

    assert pages.get(frame_url(pages, address), headers={"Sec-Fetch-Dest": "document"}).url == address


def test_a_scripts_headers_cannot_set_cookies_or_undo_the_sandbox(pages):
    unsafe = [
        "Set-Cookie",
        "Content-Security-Policy",
        "Refresh",
        "Link",
        "Clear-Site-Data",
        "X-Frame-Options",
    ]

    def on_request(context):
        for name in [*unsafe, "Custom-Header-Demo"]:
            context.response.set_header(name, "own")

    response = pages.get(frame_url(pages, suitelet(on_request)))

    assert [name for name, value in response.items() if "own" in value.split()] == ["Custom-Header-Demo"]
    assert not response.cookies


@pytest.mark.parametrize(
    ("name", "value"), [("Location", "/"), ("X-A", "1\r\nSet-Cookie: a=1"), ("X A", "1")]
)
def test_a_header_that_cannot_be_sent_is_refused(account, name, value):
    with refused("SSS_INVALID_HEADER"):
        ServerResponse().add_header(name, value)


def test_a_script_is_not_told_the_persons_credentials(pages):
    address = suitelet(lambda context: context.response.write(repr(context.request)))
    framed = frame_url(pages, address)
    told = pages.get(framed, headers={"X-Trace": "7"}).text + program().get(address).text

    assert "'x-trace': '7'" in told
    for secret in (pages.session.session_key, framed.split("/")[-2], "Bearer"):
        assert secret not in told


def test_a_frames_key_is_good_for_suitelets_only_and_until_signing_out(pages):
    framed = frame_url(pages, suitelet(write("Own")))
    as_token = Client(headers={"Authorization": f"Bearer {framed.split('/')[-2]}"})

    assert Client().get(framed).text == "Own"
    assert as_token.get("/app/site/hosting/restlet.nl").status_code == 401
    pages.post("/admin/logout/")
    assert failure(Client().get(framed)) == (401, "INVALID_LOGIN_ATTEMPT")


def test_a_program_posts_json_with_a_token_and_a_cookie_will_not_do(pages):
    def on_request(context):
        context.response.set_header("content-type", "application/json")
        context.response.write_line(context.request.body)

    address = suitelet(on_request)

    assert program().post(address, {"a": 1}, "application/json").json() == {"a": 1}
    assert pages.post(address).status_code == 401


def test_an_error_is_a_page_for_a_person_and_json_for_a_program(pages):
    address = suitelet(lambda context: context.response.write_page("<b>"))

    assert "(WRONG_PARAMETER_TYPE)" in pages.get(frame_url(pages, address), headers=FRAMED).text
    assert failure(program().get(address)) == (400, "WRONG_PARAMETER_TYPE")


@pytest.mark.parametrize(
    ("kind", "is_inline", "expected"),
    [
        ("CSV", False, ("text/csv; charset=UTF-8", "attachment", b"YQ==")),
        ("PNGIMAGE", True, ("image/png", "inline", b"a")),
        ("PDF", True, ("application/pdf", "attachment", b"a")),
    ],
)
def test_a_file_is_sent_under_its_name_and_type(pages, kind, is_inline, expected):
    address = suitelet(lambda context: context.response.write_file(file.create("a", kind, "YQ=="), is_inline))
    response = pages.get(frame_url(pages, address), headers=FRAMED)
    disposition, _, name = response["Content-Disposition"].partition("; ")

    assert (response["Content-Type"], disposition, response.content) == expected
    assert name == 'filename="a"'


def test_a_redirect_to_a_suitelet_stays_in_the_frame(pages):
    suitelet(lambda context: context.response.write(context.request.parameters["q"]), "next")
    address = suitelet(lambda _: redirect.to_suitelet("customscript_next", "customdeploy_1", {"q": "a&b c"}))

    assert Client().post(frame_url(pages, address), follow=True).text == "a&b c"


@pytest.mark.parametrize(
    "target", ["https://example.com/app/a.nl", "//example.com", "/admin/", "http://[", "/app/%2e%2e/admin/"]
)
def test_a_redirect_to_anywhere_else_is_only_shown(pages, target):
    response = pages.get(frame_url(pages, suitelet(lambda _: redirect.redirect(target))))

    assert f"redirects to <strong>{target}</strong>" in response.text


def test_a_records_url_has_netsuites_shape_and_opens_its_page(pages):
    for record_type, record_id, page in [
        ("vendorbill", bill(), "accounting/transactions/vendbill"),
        ("vendor", vendor("Acme"), "common/entity/vendor"),
        ("subsidiary", 1, "common/otherlists/subsidiarytype"),
    ]:
        resolved = url.resolve_record(record_type, str(record_id), is_edit_mode=True)

        assert resolved == f"/app/{page}.nl?id={record_id}&e=T"
        assert visit(pages, resolved).url.startswith(visit(pages, record_url(record_type, record_id)).url)
    assert "New customrecord_note" in visit(pages, url.resolve_record(custom_record())).text
    assert pages.get("/app/common/entity/vendor.nl?id=x").status_code == 404


def test_an_external_url_names_the_host_that_was_asked(pages):
    def on_request(context):
        context.response.write(url.resolve_script("customscript_absent", "1", True, {"on": True, "no": None}))

    assert program().get(suitelet(on_request), headers={"Host": "localhost:81"}).text == (
        "http://localhost:81/app/site/hosting/scriptlet.nl?script=customscript_absent&deploy=1&on=true"
    )


def test_a_suitelets_title_is_text_in_the_sidebar_which_folds_when_there_are_many(pages):
    def section():
        return next(
            each
            for each in pages.get("/admin/").context["sidebar_navigation"]
            if each["title"] == "Suitelets"
        )

    deploy(ScriptType.SUITELET, "<i>Own</i>", EntryPoints())
    assert "<i>Own</i>" not in pages.get("/admin/").text
    assert not section()["collapsible"]

    for name in "edcba":
        deploy(ScriptType.SUITELET, name, EntryPoints())
    assert section()["collapsible"]
    assert [each["title"] for each in section()["items"]] == ["&lt;i&gt;Own&lt;/i&gt;", *"abcde"]


@pytest.mark.parametrize("content_type", ["text/html", "text/html; charset=ISO-8859-1"])
def test_text_is_labelled_with_the_encoding_that_it_is_sent_in(pages, content_type):
    def on_request(context):
        context.response.set_header("Content-Type", content_type)
        context.response.write("é")

    response = program().get(suitelet(on_request))

    assert (response["Content-Type"], response.content) == ("text/html; charset=utf-8", "é".encode())
