"""The small modules as JavaScript calls them."""

import uuid

import pytest

from mocknetsuite.n import catalogue
from mocknetsuite.n.format import dates
from mocknetsuite.records import store
from tests.suitescript.support import called, js, module
from tests.support import bill, refused

pytestmark = pytest.mark.usefixtures("account")


def test_format_takes_and_gives_real_dates():
    body = """
        const day = format.parse({value: '3/5/2025', type: format.Type.DATE});
        const timezone = format.Timezone.ETC_GMT_MINUS_3;
        return [
            day.getDate(), day.getHours(),
            format.format({value: day, type: format.Type.DATETIMETZ, timezone}),
            format.parse('1,234.50', format.Type.CURRENCY) + 1,
            format.parse({value: 'soon', type: format.Type.DATE}),
            format.parse({value: day, type: format.Type.DATE}).getTime() === day.getTime(),
        ];"""

    assert js(body, "format") == [5, 0, "3/5/2025 11:00:00 am", 1235.5, "soon", True]


def test_every_zone_of_the_enum_is_known():
    zones = catalogue.modules()["N/format"].enums["Timezone"].values()

    assert [str(dates.zone(zone)) for zone in zones] == list(zones)


def test_runtime_tells_of_the_account_the_user_and_the_script():
    body = """
        const user = runtime.getCurrentUser();
        runtime.getCurrentSession().set({name: 'seen', value: 'yes'});
        return [
            runtime.accountId, runtime.envType === runtime.EnvType.SANDBOX, runtime.queueCount,
            runtime.isFeatureInEffect('multicurrency'), user.getPreference({name: 'DATEFORMAT'}),
            user.roleCenter, JSON.parse(JSON.stringify(user)).roleId,
            JSON.parse(JSON.stringify(runtime.getCurrentScript())).deploymentId,
            runtime.getCurrentSession().get({name: 'seen'}),
        ];"""

    assert js(body, "runtime") == [
        *("1234567_SB1", True, 1, True, "M/D/YYYY"),
        *("BASIC", "administrator", "customdeploy_1", "yes"),
    ]


@pytest.mark.parametrize(("tag", "version"), [("2.1", "2.1"), ("2.x", "2.0")])
def test_a_scripts_api_version_comes_from_its_tag(tag, version):
    code = module("({getInputData: () => [runtime.getCurrentScript().apiVersion]})", "runtime")

    assert called(f"/** @NApiVersion {tag} */ {code}") == [version]


def test_config_can_be_read_and_not_changed():
    load = "config.load({type: config.Type.COMPANY_INFORMATION})"

    assert js(f"return {load}.getSubrecord('mainaddress').getValue({{fieldId: 'country'}})", "config") == "US"
    with refused("NOT_SIMULATED", "setValue"):
        js(f"{load}.setValue({{fieldId: 'fax', value: '1'}})", "config")


def test_a_caches_loader_can_call_the_account():
    body = """
        const rates = cache.getCache({name: 'rates', scope: cache.Scope.PROTECTED});
        const loader = ({key}) => ({rate: currency.exchangeRate({source: key, target: 1, date: new Date()})});
        rates.put({key: 7, value: [new Date(0)], ttl: 600});
        return [rates.get({key: 'USD', loader}), rates.get('USD'), rates.get('7'), rates.get('none')];"""

    assert js(body, "cache currency") == ['{"rate":1}', '{"rate":1}', '["1970-01-01T00:00:00.000Z"]', None]


def test_text_is_encoded_hashed_and_escaped():
    body = """
        const hash = crypto.createHash({algorithm: crypto.HashAlg.MD5});
        hash.update({input: ''});
        const {UTF_8, BASE_64} = encode.Encoding;
        return [
            encode.convert({string: 'é', inputEncoding: UTF_8, outputEncoding: BASE_64}),
            hash.digest({outputEncoding: BASE_64}), xml.escape({xmlText: '<'}),
        ];"""

    assert js(body, "encode crypto xml") == ["w6k=", "1B2M2Y8AsgTpgAmY7PhCfg==", "&lt;"]


def test_random_values_differ_on_a_clock_that_stands_still():
    body = "return [random.generateUUID(), random.generateUUID(), random.generateInt({min: 4, max: 5})]"

    first, second, number = js(body, "crypto/random")

    assert first != second
    assert (uuid.UUID(first).version, number) == (4, 4)


def test_render_merges_prints_and_fills_in():
    template = store.create("emailtemplate", {"name": "T", "subject": "${transaction.memo}"})
    body = f"""
        const id = {bill(memo="Rent")};
        const printed = render.transaction({{entityId: id, printMode: render.PrintMode.PDF}});
        printed.name = 'bill.pdf';
        const renderer = render.create();
        renderer.templateContent = '${{bill.memo}} ${{extra.n}}';
        renderer.addRecord('bill', record.load({{type: 'vendorbill', id}}));
        renderer.addCustomDataSource({{alias: 'extra', format: render.DataSource.OBJECT, data: {{n: 2}}}});
        const merged = render.mergeEmail({{templateId: {template}, transactionId: id, entity: null}});
        return [printed.name, printed.fileType, renderer.renderAsString(), merged.subject];"""

    assert js(body, "render record") == ["bill.pdf", "PDF", "Rent 2", "Rent"]
