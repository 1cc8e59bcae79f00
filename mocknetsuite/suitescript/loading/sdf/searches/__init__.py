"""Saved searches. NetSuite does not document their definitions, so what is not known is marked as unread."""

from dataclasses import replace

from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.query.search import definition, expressions
from mocknetsuite.query.search.definition import Filter, Junction
from mocknetsuite.scripting.models import SavedSearch
from mocknetsuite.scripting.searches import trying
from mocknetsuite.scripting.searches.saved import UNREAD, Parts
from mocknetsuite.suitescript.loading.ledger import Ledger
from mocknetsuite.suitescript.loading.sdf.nodes import Node
from mocknetsuite.suitescript.loading.sdf.searches import columns, filters, packing
from mocknetsuite.suitescript.loading.sdf.searches.names import Names
from mocknetsuite.suitescript.loading.sdf.searches.packing import Entry

_SEARCH = "definition/searchdefinition"
#: The settings that change a search's results, and the values at which they do not.
_SETTINGS = {
    "MAX_ROWS": ("",),
    "FIELD_CURRENCY_RATE_TYPE": ("", "ACCTTYPE", "NONE"),
    "FLAG_INCLUDE_PERIOD_END_TRANSACTIONS": ("", "false"),
}


def install(node: Node, ledger: Ledger) -> None:
    if not node.id:
        raise InputError("It has no scriptid.")
    root = packing.unpacked(node)
    if not (found := root.all(f"{_SEARCH}/descriptor")):
        raise InputError("Its <definition> holds no search.")
    search = Entry(found[0])
    parts = _with_no_filter_ignored(_parts(root, search))
    details = {
        "title": search["FIELD_DEFAULT_NAME"][:200] or node.id,
        "is_public": search.flag("FLAG_PUBLIC"),
    }
    saved = ledger.define(SavedSearch, node, {**details, **parts.as_values()})
    if selecting := _by_internal_id(root):
        ledger.note(node, f"{node.id} has internal IDs of the account that it came from, in {selecting}.")
    try:
        trying.prepare(Parts.of(saved))
    except SuiteScriptError as error:
        ledger.note(node, f"{node.id} will fail when it is run: {error.message}")


def _parts(root: Node, search: Entry) -> Parts:
    names = Names(root, search)
    unread = [
        f"the setting {name} of {search[name]}" for name in _SETTINGS if search[name] not in _SETTINGS[name]
    ]
    if not names.knows_type:
        unread.append(f"the search type {names.type}")
    groups = (
        [filters.read(each, names) for each in root.all(f"{_SEARCH}/filters/values/*")],
        [filters.read(each, names, summary=True) for each in root.all(f"{_SEARCH}/summaryfilters/values/*")],
        [definition.filter_of({"name": f"{UNREAD}{part}", "operator": "is"}) for part in unread],
    )
    together = Junction[Filter]("and", tuple(map(expressions.read, groups)))
    results, sorts = (
        [Entry(each) for each in root.all(f"{_SEARCH}/{section}/values/record")]
        for section in ("returnfields", "sortcolumns")
    )
    return Parts(names.type, expressions.flattened(together), *columns.read(results, sorts, names))


def _with_no_filter_ignored(parts: Parts) -> Parts:
    """A search leaves out a filter whose value has the wrong type. Here, that value was not understood."""
    try:
        ignored = [(each.subject, each.values) for each in trying.prepare(parts)[0].ignored]
    except SuiteScriptError:
        return parts
    marked = [
        replace(each, name=f"{UNREAD}the values of {each.name}", join=None, formula=None, summary=None)
        if (each.subject, each.values) in ignored
        else each
        for each in parts.filters
    ]
    return replace(parts, filters=marked)


def _by_internal_id(root: Node) -> str:
    chosen = root.all("dependencies/dependency/filtervaluedescriptor")
    return ", ".join(dict.fromkeys(each.text("field") for each in chosen if each.text("value").isdecimal()))
