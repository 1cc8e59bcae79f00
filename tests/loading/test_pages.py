"""Loading from the admin and the command line, and correcting what was inferred."""

import io
import json

import pytest

from mocknetsuite.admin.parts import page_url
from mocknetsuite.scripting.models import Deployment, Script
from orchestrator.console import people
from tests.loading.support import deployment, load, script, script_object, sdf, write, xml, zipped
from tests.pages.support import Page, visit

LOAD = "/admin/scripting/script/load/"
READS_ONE = script("runtime.getCurrentScript().getParameter('custscript_n')", runtime="N/runtime")


def page_of(pages, model, query=""):
    return visit(pages, page_url(model, model.objects.get().pk) + query)


def upload(pages, file, **fields):
    return Page(pages, pages.post(LOAD, {"file": file, **fields}, follow=True))


def test_a_zip_is_loaded_with_its_report(pages):
    files = {"a.js": script("llm.generateText({})", llm="N/llm"), "<b>.js": script(kind="ClientScript")}
    assert "Would load 1 script" in upload(pages, zipped(files), dry_run="1").text
    assert not Script.objects.exists()
    page = upload(pages, zipped(files))
    for shown in ("Loaded 1 script", "N/llm.generateText", "&lt;b&gt;.js", "customdeploy_a"):
        assert shown in page.html


def test_one_file_is_loaded_and_a_bad_zip_is_explained(pages):
    one, bad = io.BytesIO(script(kind="UserEventScript").encode()), io.BytesIO(b"junk")
    one.name, bad.name = "event.js", "bad.zip"
    upload(pages, one, record_type="vendor")
    assert Deployment.objects.get(is_deployed=True).record_type == "vendor"
    assert "The zip cannot be unpacked" in upload(pages, bad).text


def test_only_an_administrator_may_load(pages):
    people.prepare()
    pages.force_login(people.add("operator", "operator"))
    assert pages.post(LOAD, {"file": zipped({"a.js": script()})}).status_code == 403


def test_a_scripts_page_shows_its_files_as_numbered_text(pages, tmp_path):
    load(tmp_path, {"a.js": script("'<script>'", lib="./lib"), "lib.js": "// one\r\ndefine([], () => 2)"})
    assert "&lt;script&gt;" in page_of(pages, Script).html
    library = page_of(pages, Script, "?file=/SuiteScripts/lib.js").text
    assert '<div id="L2"><a href="#L2">2</a><code>define([], () => 2)</code>' in library


def test_corrections_outlast_loading_again(pages, tmp_path):
    load(tmp_path, {"a.js": READS_ONE})
    page_of(pages, Deployment).save("deployment_form", scriptid="customdeploy_real", custscript_n="12")
    refusal = page_of(pages, Script).save("script_form", custscript_n="DATE")
    assert "custscript_n cannot hold '12'" in refusal.text
    corrections = {
        "scriptid": "customscript_real",
        "custscript_n": "INTEGER",
        "new_parameter": "custscript_more",
    }
    page_of(pages, Script).save("script_form", **corrections)
    report = load(tmp_path, {"a.js": READS_ONE + "// changed"})
    made = Deployment.objects.get()
    assert (report.scripts[0].id, made.scriptid) == ("customscript_real", "customdeploy_real")
    assert made.parameters == {"custscript_n": 12}
    assert [each["id"] for each in made.script.parameters] == ["custscript_n", "custscript_more"]


@pytest.mark.parametrize(
    ("tag", "kind", "settings"),
    [
        ("usereventscript", "UserEventScript", {"recordtype": "SUPPORTCASE", "eventtype": "APPROVE"}),
        (
            "scheduledscript",
            "ScheduledScript",
            {"recurrence": xml("daily", everyxdays=3, startdate="2030-01-01", starttime="08:00:00Z")},
        ),
    ],
)
def test_saving_a_deployments_page_keeps_what_its_xml_said(pages, tmp_path, tag, kind, settings):
    load(tmp_path, sdf(script_object(tag, "a", deployment(**settings)), a=script(kind=kind)))
    before = Deployment.objects.values().get()
    page_of(pages, Deployment).save("deployment_form", title="Renamed")
    assert Deployment.objects.values().get() == before | {"title": "Renamed"}


def test_the_command_prints_json_and_fails_if_a_script_does_not_load(sandbox, tmp_path):
    files = {"a.js": script(), "b.js": script(gone="./gone"), "c.js": script(kind="ClientScript")}
    done = sandbox.run("load", str(write(tmp_path / "project", files)), "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert [(each["id"], each["file"], each["loads"]) for each in report["scripts"]] == [
        ("customscript_a", "a.js", True),
        ("customscript_b", "b.js", False),
    ]
    assert [each["file"] for each in report["skipped"]] == ["c.js"]
