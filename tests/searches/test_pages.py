from html import unescape

from django.contrib.auth.models import Permission

from mocknetsuite.admin.parts import list_url, page_url
from mocknetsuite.n import search
from mocknetsuite.records.models import CustomField
from mocknetsuite.scripting.models import SavedSearch
from tests.loading.support import load, sdf
from tests.searches.packed import criterion, result, saved_search
from tests.support import bill, vendor

PASTED = r"""
record.create({type: kind});
var found = search.create({
   type: search.Type.VENDOR, // as an export writes it
   title: 'Trees',
   settings: [{"name": "consolidationtype", "value": "ACCTTYPE"}],
   filters: [["companyname", "startswith", 'O\'\u0061'], "OR", ["internalid", "anyof", -5]],
   columns: [search.createColumn({name: "companyname", sort: search.Sort.DESC, label: `Tree`}),],
});
found.run().each(function (result) { return true; });"""


def add(pages, **fields):
    return pages.post(f"{list_url(SavedSearch)}add/", {"title": "Mine", "type": "vendor", **fields})


def text(response):
    return unescape(response.content.decode())


def test_a_search_is_written_under_a_chosen_internal_id(pages):
    vendor("Ash"), vendor("Birch")
    assert (
        add(pages, internalid=42, filters='["companyname", "is", "Ash"]', columns='"email"').status_code
        == 302
    )
    assert (search.load(42).id, search.load(42).run_paged().count) == ("customsearch42", 1)
    assert "already exists" in text(add(pages, internalid=42))


def test_a_pasted_search_fills_the_form_and_a_preview_saves_nothing(pages):
    vendor("O'ak <b>"), vendor("Birch")
    page = add(pages, title="", type="", paste=PASTED, _preview=1)
    assert "Preview, not yet saved: 1 row" in text(page)
    assert "<td>O&#x27;ak &lt;b&gt;</td>" in page.content.decode()
    assert '{"name": "companyname", "sort": "DESC", "label": "Tree"}' in text(page)
    assert not SavedSearch.objects.exists()
    form = page.context["adminform"].form
    add(pages, **{name: form[name].value() for name in ("title", "type", "filters", "columns")})
    assert search.load(SavedSearch.objects.get(title="Trees").internalid).filter_expression == [
        [["companyname", "startswith", "O'a"], "OR", ["internalid", "anyof", "-5"]]
    ]


def test_a_preview_points_out_a_field_that_the_account_lacks(pages):
    assert "has no custentity_typo" in text(add(pages, columns='"custentity_typo"', _preview=1))
    assert not CustomField.objects.exists()


def test_a_mistake_is_named_and_what_was_typed_is_kept(pages):
    for field, typed, cause in [
        ("filters", '["email", "is", "a"],\n["email" "is"]', "Line 2"),
        ("filters", '["email", "is", address]', "address is not a plain value"),
        ("filters", '["email", "is", "a"], ["email", "is", "b"]', "Malformed"),
        ("filters", '["email", "within", "today"]', "SSS_INVALID_SRCH_OPERATOR"),
        ("filters", '{name: "email", operator: "is", leftparens: "x"}', "Malformed"),
        ("filters", "[" * 500 + "]" * 500, "nested deeper"),
        ("filters", '["internalid", "anyof", "Ash"]', "would leave that filter out"),
        ("columns", '"email", null', "A column is a name"),
        ("columns", '"email"]; ["phone"', "not a list"),
        ("paste", "search.load({id: 7})", "no search.create"),
        ("paste", "{type: `${kind}`}", "not a plain value"),
        ("paste", "{type: 'vendor', settings: true}", "settings"),
        ("paste", "{columns: []}", "type"),
    ]:
        page = add(pages, **{field: typed})
        assert cause in unescape(str(page.context["errors"]))
        assert typed in text(page)
    assert not SavedSearch.objects.exists()


def test_an_unread_part_is_shown_in_its_place_to_be_written_anew(pages, tmp_path):
    vendor("Ash")
    odd = criterion("Vendor_COMPANYNAME", "TEXT", "RHYMES", "Ash")
    load(tmp_path, sdf(saved_search(filters=[odd], columns=[result("Vendor_COMPANYNAME")])))
    page = pages.get(url := page_url(SavedSearch, SavedSearch.objects.get().pk))
    assert "Running it fails" in text(page)
    assert '["unread: the operator rhymes on vendor_companyname", "rhymes", "Ash"]' in text(page)
    fields = {"title": "A", "scriptid": "customsearch_a", "type": "vendor", "columns": '"companyname"'}
    pages.post(url, {**fields, "filters": '["companyname", "is", "Ash"]'})
    assert "Results: 1 row" in text(pages.get(url))


def test_results_need_the_permission_to_query_and_text_is_exported_as_text(pages, django_user_model):
    bill("5.00", memo="=1+1")
    search.create("vendorbill", [["mainline", "is", "T"]], ["memo", "amount"], title="Bills").save()
    url = page_url(SavedSearch, SavedSearch.objects.get().pk)
    export = url.replace("change", "csv")
    assert pages.get(export).content.decode("utf-8-sig") == '"Memo","Amount"\r\n"\'=1+1",5.00\r\n'
    pages.force_login(user := django_user_model.objects.create(username="other", is_staff=True))
    user.user_permissions.add(Permission.objects.get(codename="view_savedsearch"))
    assert "mainline" in (page := text(pages.get(url)))
    assert "=1+1" not in page
    assert pages.get(export).status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="query"))
    assert "=1+1" in text(pages.get(url))


def test_an_id_is_completed_as_netsuites_form_completes_it(pages):
    add(pages, scriptid="_Mine")
    assert search.load("customsearch_mine").title == "Mine"


def test_a_search_without_columns_shows_its_internal_ids(pages):
    ash = vendor("Ash")
    assert f"<td>{ash}</td>" in text(add(pages, _preview=1))


def test_a_bad_paste_is_the_only_error_on_an_empty_form(pages):
    page = add(pages, title="", type="", paste="search.create({type: kind})", _preview=1)
    assert list(page.context["adminform"].form.errors) == ["paste"]
