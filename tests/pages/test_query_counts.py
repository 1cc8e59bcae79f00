"""A list asks the database the same number of questions however many rows it shows."""

from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mocknetsuite.admin.parts import list_url
from orchestrator.rehearsal import installing
from orchestrator.rehearsal.flow import all_flows
from tests.flows.support import played

MOST_QUERIES = 30


def test_no_list_asks_once_for_each_row(pages, account):
    installing.add_demo()
    for flow in all_flows():
        played(account, flow.id, "patched", records=50)
    counts = {}

    for url in ["/admin/", *map(list_url, admin.site._registry)]:
        pages.get(url, follow=True)  # fills the caches of customization
        with CaptureQueriesContext(connection) as queries:
            assert pages.get(url, follow=True).status_code == 200
        counts[url] = len(queries)

    assert {url: count for url, count in counts.items() if count > MOST_QUERIES} == {}
