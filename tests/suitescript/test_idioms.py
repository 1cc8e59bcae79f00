"""Ways in which real scripts use N/search, N/query, N/task and N/error."""

import pytest

from mocknetsuite.account.models import Event
from mocknetsuite.admin.parts import list_url, page_url
from mocknetsuite.scripting.models import LogEntry, ScriptType, Task
from tests.suitescript.support import deploy_js, js, module
from tests.support import refused, run, vendor

VENDORS = "search.create({type: 'vendor', columns: ['entityid']})"
PAGES = "query.runSuiteQLPaged({query: 'select entityid from vendor order by id'})"


@pytest.fixture(autouse=True)
def vendors(account):
    vendor("A")
    vendor("B")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"const all = []; {VENDORS}.run().each((row) => all.push(row)); return all.length", 2),
        (f"return {VENDORS}.runPaged().searchDefinition.searchType", "vendor"),
        (f"return new Proxy({VENDORS}, {{}}).runPaged().count", 2),
        (f"return {PAGES}.iterator().next().value.pagedData.count", 2),
        (f"return {PAGES}.fetch(0).data.iterator().next().value.getValue(0)", "A"),
        ("return error.create(error.create({name: 'MINE', message: 'why'})).toJSON().message", "why"),
        ("return /(y+)-(M+)/.test('yyyy-MM') && RegExp.$2", "MM"),
    ],
)
def test_what_real_scripts_write_works(body, expected):
    assert js(body, "search query error") == expected


def test_a_search_takes_the_default_setting_and_refuses_any_other():
    body = "return search.create({type: 'vendor', settings: [%s]}).runPaged().count"

    assert js(body % "{name: 'consolidationtype', value: 'ACCTTYPE'}", "search") == 2
    with refused("NOT_SIMULATED", "consolidationtype set to HISTORICAL"):
        js(body % "search.createSetting({name: 'consolidationtype', value: 'HISTORICAL'})", "search")


def test_a_copy_of_a_result_says_why_it_does_not_work():
    with refused("TypeError", "A copy of"):
        js(f"Object.create(Object.getPrototypeOf({VENDORS})).run()", "search")


def test_a_submitted_task_has_its_id():
    deploy_js(ScriptType.SCHEDULED, module("({execute() {}})"), "next")
    body = "const next = task.create({taskType: 'SCHEDULED_SCRIPT', scriptId: 'customscript_next'});"

    assert js(f"{body} next.submit(); return next.id", "task") == Task.objects.get().taskid


def test_pages_link_an_error_to_its_line(account, pages):
    deployment = deploy_js(ScriptType.SCHEDULED, module("({execute() {\nthrow '<b>'}})"))
    run(account, deployment)
    line = f"/{deployment.script_id}/change/?file=%2FSuiteScripts%2Ftest.js#L2"

    for url in (page_url(Task, Task.objects.get().pk), list_url(LogEntry), list_url(Event)):
        page = pages.get(url).text
        assert line in page
        assert "&lt;b&gt;" in page
