import pytest

from mocknetsuite.scripting.models import LogEntry, ScriptType
from tests.suitescript.support import deploy_js, js, module
from tests.support import refused, run

pytestmark = pytest.mark.usefixtures("account")


def test_dates_are_real_and_on_the_sandbox_clock(account):
    account.sleep(90)
    assert js(
        """class Later extends Date {}
        const now = new Date();
        return [now, now.getHours(), Date.now() === +now, now.constructor === Date, util.isDate(new Later()),
            new Date("1/4/2027 1:05 pm").getHours(), Date().includes("2027")]"""
    ) == ["2027-01-04T17:06:30.000Z", 9, True, True, True, 13, True]


def test_the_clock_moves_with_each_call_to_the_account(account):
    body = "const t = Date.now(); query.runSuiteQL('SELECT 1 FROM dual'); log.audit('took', Date.now() - t)"
    run(account, deploy_js(ScriptType.SCHEDULED, module(f"({{execute() {{ {body} }}}})", "query")))
    assert 160 <= int(LogEntry.objects.get().details) <= 240


def test_math_random_follows_the_seed_and_differs_between_calls(account):
    draw = "return [Math.random(), Math.random()]"
    first = js(draw)
    assert js(draw) == first
    account.seed += 1
    assert js(draw) != first
    account.seed -= 1
    js("query.runSuiteQL('SELECT 1 FROM dual')", "query")
    assert len({*js(draw), *first}) == 4


def test_util():
    assert js(
        """const seen = [];
        util.each({a: 1}, (value, key) => seen.push(key, value));
        return [seen, util.extend({a: 1}, {b: 2}), util.isObject([]), util.isArray([]),
            util === require("N/util")]"""
    ) == [["a", 1], {"a": 1, "b": 2}, False, True, True]


def test_a_script_reaches_nothing_of_the_host():
    names = [
        "ask",
        "std",
        "os",
        "process",
        "fetch",
        "XMLHttpRequest",
        "setTimeout",
        "performance",
        "print",
        "scriptArgs",
    ]
    assert js(f"return {names}.filter((name) => name in globalThis)") == []


# As Node 20 gives them.
LOCALIZED = {
    "(1234567.8915).toLocaleString()": "1,234,567.892",
    "(-1234.5).toLocaleString('en-US', {style: 'currency', currency: 'USD'})": "-$1,234.50",
    "(1234).toLocaleString('en', {minimumFractionDigits: 2, useGrouping: false})": "1234.00",
    "(0.256).toLocaleString(undefined, {style: 'percent'})": "26%",
    "(7).toLocaleString('en-US', {minimumIntegerDigits: 2})": "07",
    "new Intl.NumberFormat('en-US', {maximumFractionDigits: 0}).format(1999.5)": "2,000",
    "new Date().toLocaleString()": "1/4/2027, 9:05:00 AM",
    "new Date().toLocaleDateString('en-US', {month: '2-digit', day: '2-digit'})": "01/04",
    "new Date().toLocaleDateString('en-US', {month: 'long', day: 'numeric'})": "January 4",
    "new Date().toLocaleString('default', {month: 'short'})": "Jan",
    "new Date().toLocaleTimeString('en-US', {hour12: false, timeZone: 'Asia/Tokyo'})": "02:05:00",
    "['b', 'a10', 'B', 'é', 'a2', 'A', 'f'].sort((x, y) => x.localeCompare(y)).join()": "A,a10,a2,b,B,é,f",
}


def test_en_us_formats():
    assert js(f"return [{', '.join(LOCALIZED)}]") == list(LOCALIZED.values())


@pytest.mark.parametrize(
    ("call", "named"),
    [
        ("(1).toLocaleString('de-DE')", "de-DE"),
        ("new Date().toLocaleString('en-US', {era: 'long'})", "era"),
        ("new Intl.PluralRules()", "Intl.PluralRules"),
    ],
)
def test_other_formats_are_refused_by_name(call, named):
    with refused("NOT_SIMULATED", named):
        js(call)
