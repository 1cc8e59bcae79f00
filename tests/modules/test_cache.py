import pytest
from django.urls import reverse

from mocknetsuite.n import cache, runtime
from tests.support import refused, run, scheduled


@pytest.fixture
def public(account):
    return cache.get_cache("rates", "PUBLIC")


def test_the_loader_runs_once_and_costs_a_second_unit(account):
    seen = []

    def execute(context):
        rates, script = cache.get_cache("rates"), runtime.get_current_script()
        for _ in range(2):
            seen.append((rates.get("EUR", lambda asked: [asked["key"]]), script.get_remaining_usage()))

    run(account, scheduled(execute))

    assert seen == [('["EUR"]', 9_998), ('["EUR"]', 9_997)]


@pytest.mark.parametrize(("scope", "shared"), [("PRIVATE", None), ("PROTECTED", "x"), ("PUBLIC", "x")])
def test_only_a_private_cache_is_hidden_from_other_scripts(account, scope, shared):
    seen = []

    def execute(context):
        seen.append(cache.get_cache("c", scope).get("k"))
        cache.get_cache("c", scope).put("k", "x")

    first = scheduled(execute, "first")
    for deployment in (first, first, scheduled(execute, "second")):
        run(account, deployment)

    assert seen == [None, "x", shared]


def test_a_value_lasts_five_minutes_at_least_and_for_ever_without_a_ttl(account, public):
    public.put("brief", "a", ttl=1)
    public.put("lasting", "b")

    account.sleep(299)
    assert public.get("brief") == "a"
    account.sleep(2)
    assert (public.get("brief"), public.get("lasting")) == (None, "b")


def test_any_text_is_kept_until_it_is_replaced_or_removed(public):
    key = "\0" * 4096
    public.put(key, "first")
    public.put(key, "\0\ud800")
    assert public.get(key) == "\0\ud800"

    public.remove(key)
    assert public.get(key) is None


def test_what_is_too_long_is_refused(public):
    with refused("EXCEEDED_MAX_FIELD_LENGTH", "500 KB"):
        public.put("k", "é" * 256_001)
    with refused("EXCEEDED_MAX_FIELD_LENGTH", "4 KB"):
        public.get("k" * 4097)


def test_a_person_empties_the_caches(pages, public):
    public.put("k", "v")

    pages.post(reverse("admin:empty_caches"))

    assert public.get("k") is None
