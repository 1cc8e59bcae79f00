"""What only real processes and a real browser can show."""

import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

PAGE = "/app/site/hosting/scriptlet.nl?script=customscript_page&deploy=1"

SUITELET = """
/** @NApiVersion 2.1
 *  @NScriptType Suitelet */
define(["N/file", "N/redirect", "N/url"], (file, redirect, url) => ({onRequest({request, response}) {
    const {act, elsewhere, note} = request.parameters;
    const own = url.resolveScript({scriptId: "customscript_page", deploymentId: 1});
    if (act === "record") return redirect.toRecord({type: "subsidiary", id: 1});
    if (act === "file") return response.writeFile(file.create("a.csv", "CSV", "1,2"));
    if (request.method === "POST") return response.write(note || request.body);
    if (act !== "hostile") return response.write(`
        <a href="${own}&act=file" target="_blank">Export</a>
        <a href="${file.load("./page.js").url}">Source</a>
        <button onclick="location = '${own}&act=record'">Record</button>
        <form method="post" action="${own}"><input name="note" value="Posted"><button>Send</button></form>
        <script>
            const headers = {"Content-Type": "application/json"};
            fetch("${own}", {method: "POST", body: '"Fetched"', headers})
                .then((answer) => answer.json()).then((text) => document.body.append(text));
        </script>`);
    response.write(`<img src="${elsewhere}"><script src="${elsewhere}"></script>
        <form method="post" action="/admin/logout/"></form>
        <script>
            const attempts = {
                cookies: () => document.cookie,
                parent: () => parent.document.title,
                read: () => fetch("/admin/", {credentials: "include"}),
                post: () => fetch("/admin/logout/", {method: "POST", mode: "no-cors"}),
                send: () => fetch("${elsewhere}", {mode: "no-cors"}),
                top: () => (top.location = "${elsewhere}"),
            };
            parent.postMessage({open: "${elsewhere}/app/"}, "*");
            Promise.allSettled(Object.values(attempts).map(async (attempt) => attempt())).then((ends) => {
                const worked = Object.keys(attempts).filter((_, at) => ends[at].status === "fulfilled");
                document.body.append("Worked: [" + worked + "]");
            });
        </script>`);
}}));
"""

CALLER = """
import time
from mocknetsuite.scripting import library, restlets
from mocknetsuite.scripting.session import Session, acting

def call(get):
    library.register("api", library.EntryPoints(get=get))
    with acting(Session("caller")):
        return restlets.call("GET", {"script": "customscript_api", "deploy": "1"}).body
"""

HOLD_THE_ONLY_PLACE = f"""{CALLER}
from mocknetsuite.account.models import Account
from mocknetsuite.scripting.models import Script
from orchestrator.drivers.live import sandbox

sandbox.prepare()
Account(pk=Account.objects.get().pk, concurrency_limit=1).save()
script = Script.objects.create(scriptid="customscript_api", type="RESTLET", source="api")
script.deployments.create(scriptid="customdeploy_api")
call(lambda _: print("Holding", flush=True) or time.sleep(600))
"""

CALL_UNTIL_LET_IN = f"""{CALLER}
while (body := call(lambda _: "Let in")) != "Let in":
    print(body, flush=True)
    time.sleep(0.1)
print(body)
"""


@pytest.fixture
def elsewhere():
    """A server that stands for any other site, and keeps what it is asked for."""

    class Keep(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Keep) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_suitelets_page_works_and_cannot_reach_the_admin_or_another_site(sandbox, sign_in, elsewhere):
    (source := sandbox.folder / "page.js").write_text(SUITELET)
    sandbox.json("load", source)
    server = sandbox.serve()
    page = sign_in(server.link, errors_expected=True)
    frame = page.frame_locator("#suitelet")

    page.goto(PAGE)
    expect(frame.locator("body")).to_contain_text("Fetched")
    for link, name in [("Export", "a.csv"), ("Source", "page.js")]:
        with page.expect_download() as download:
            frame.get_by_role("link", name=link).click()
        assert download.value.suggested_filename == name
    frame.get_by_role("button", name="Send").click()
    expect(frame.locator("body")).to_have_text("Posted")
    page.reload()
    frame.get_by_role("button", name="Record").click()
    page.wait_for_url("**/admin/records/**")

    page.goto(f"{PAGE}&act=hostile&elsewhere={elsewhere.url}")
    page.goto(page.locator("#suitelet").get_attribute("src"))  # as if in a window of its own
    expect(frame.locator("body")).to_contain_text("Worked: []")
    for attempt, policy in [
        ("document.forms[0].submit()", "form-action"),
        (f"location = '{elsewhere.url}'", "frame-src"),
    ]:
        with page.expect_console_message(lambda message, policy=policy: policy in message.text):
            page.frames[1].evaluate(attempt)

    assert elsewhere.asked == []
    assert page.request.get("/admin/", max_redirects=0).ok
    token = {"Authorization": f"Bearer {sandbox.run('token').stdout.strip()}"}
    assert page.request.post(PAGE, headers=token, form={"note": "Sent"}).text() == "Sent"
    server.stop(signal.SIGKILL)  # it has no work to finish, and an orderly stop takes seconds


def test_the_concurrency_limit_holds_across_processes_and_a_dead_one_frees_its_place(sandbox):
    holder = sandbox.start("shell", "--no-imports", "-c", HOLD_THE_ONLY_PLACE)
    holder.wait_for("Holding")

    caller = sandbox.start("shell", "--no-imports", "-c", CALL_UNTIL_LET_IN)
    assert caller.wait_for("SSS_REQUEST_LIMIT_EXCEEDED|Let in") == "SSS_REQUEST_LIMIT_EXCEEDED"
    holder.stop(signal.SIGKILL)
    assert caller.wait_for("Let in")
