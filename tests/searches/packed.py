"""Saved searches as SDF writes them."""

import base64
import gzip
from xml.sax.saxutils import escape

from tests.loading.support import xml


def values(**named):
    """A pair is a value, and the key of what it depends on."""
    pairs = {name: each if isinstance(each, tuple) else (each, "") for name, each in named.items()}
    listed = (
        f'<Value field="{name}" dependencyKey="{key}">{escape(str(value))}</Value>'
        for name, (value, key) in pairs.items()
    )
    return xml("values", "", *listed)


def criterion(name, kind, attribute, *given, **more):
    about = values(FIELD_FILTER_NAME=name, FIELD_TYPE=kind, FIELD_ATTRIBUTE=attribute, **more)
    listed = (xml("Record", "", values(KEY_ID=at, FIELD_VALUE=each)) for at, each in enumerate(given))
    return xml("SearchFilter", descriptor=about, values=xml("values", "", *listed))


def result(alias, **more):
    return xml("Record", "", values(FIELD_ALIAS=alias, **more))


def sort(alias, descending="false"):
    return xml("Record", "", values(KEY_FIELD=alias, FLAG_DESCENDING=descending))


def dependency(key, kind, **details):
    return f'<nssoc:dependency uid="{key}">{xml(kind, **details)}</nssoc:dependency>'


def packed(content):
    definition = f"{'0' * 64}@GZC@2025.1@{base64.b64encode(gzip.compress(content.encode())).decode()}"
    return xml("savedsearch", "customsearch_a", definition=definition)


def saved_search(kind="Vendor", filters=(), columns=(), sorts=(), summaries=(), depends=(), **settings):
    sections = {
        "filters": filters,
        "summaryFilters": summaries,
        "returnFields": columns,
        "sortColumns": sorts,
    }
    search = xml(
        "SearchDefinition",
        descriptor=values(FIELD_DEFAULT_NAME="A search", FIELD_SEARCH_TYPE=kind, **settings),
        **{name: xml("values", "", *entries) for name, entries in sections.items()},
    )
    return packed(
        '<nssoc:SerializedObjectContainer xmlns:nssoc="http://www.netsuite.com/schemas/nssoc">'
        f"<nssoc:definition>{search}</nssoc:definition>"
        f"<nssoc:dependencies>{''.join(depends)}</nssoc:dependencies></nssoc:SerializedObjectContainer>"
    )
