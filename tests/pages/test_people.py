import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User

from mocknetsuite.account.models import Account
from mocknetsuite.admin.parts import list_url, page_url, record_url
from mocknetsuite.records.models import CustomField
from mocknetsuite.scripting.models import Deployment
from orchestrator.console import people
from orchestrator.console.models import Action
from orchestrator.rehearsal import installing
from tests.pages.support import every_path, visit
from tests.support import bill, scheduled

# Signing in and out, and one's own password.
ANYONES = ("/admin/login/", "/admin/logout/", "/admin/password_change/", "/signin/1/")


@pytest.fixture
def signed_in_as(pages):
    people.prepare()

    def sign_in(group):
        pages.force_login(people.add(group, group))
        return pages

    return sign_in


def everything_stored():
    models = [
        model for model in apps.get_models() if not model._meta.proxy and model._meta.app_label != "sessions"
    ]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def test_no_post_by_a_viewer_changes_anything(signed_in_as, account):
    installing.add_demo()
    account.sleep(5)
    viewer = signed_in_as("viewer")
    before, statuses = everything_stored(), {}
    data = {"speed": 0, "minutes": 15, "variant": "naive", "version": 1, "post": "yes", "index": 0}

    for path in every_path():
        if path not in ANYONES:
            statuses[path] = viewer.post(path, data).status_code
    for model, pages in admin.site._registry.items():
        for action in pages.actions or ():
            chosen = list(model._default_manager.values_list("pk", flat=True)[:2])
            viewer.post(list_url(model), {"action": action, "_selected_action": chosen, "index": 0})

    assert everything_stored() == before
    assert list(statuses.values()).count(403) > 100


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("viewer", [200, 200, 403, 403, 403, 403]),
        ("operator", [200, 200, 200, 200, 403, 403]),
        ("administrator", [200] * 6),
    ],
)
def test_each_group_reaches_its_own_pages(signed_in_as, group, expected):
    urls = [
        record_url("vendorbill", bill()),
        "/console/suiteql/",
        "/admin/console/rehearsalrun/new/approval/",
        "/admin/engine/fault/add/",
        list_url(CustomField) + "add/",
        list_url(User),
    ]
    client = signed_in_as(group)

    assert [client.get(url, follow=True).status_code for url in urls] == expected


def test_a_viewer_can_open_every_page_in_their_sidebar_and_sees_no_button(signed_in_as):
    installing.add_demo()
    viewer = signed_in_as("viewer")
    links = [
        item["link"]
        for group in viewer.get("/admin/").context["sidebar_navigation"]
        for item in group["items"]
    ]

    assert len(links) > 25
    for url in [*links, page_url(Deployment, Deployment.objects.latest("pk").pk)]:
        assert [
            label for label in visit(viewer, url).buttons if "Log out" not in label and label != "logout"
        ] == [], url


def test_who_did_what_is_recorded(signed_in_as):
    deployment, operator = scheduled(print), signed_in_as("operator")
    visit(operator, "/admin/").press("Pause")
    visit(operator, record_url("vendorbill", bill())).save(memo="x")
    visit(operator, page_url(Deployment, deployment.pk)).save("deployment_form", title="New")
    assert operator.post(page_url(Account, 1), {"processors": 5}).status_code == 403

    assert [(entry.user.username, entry.get_change_message()) for entry in Action.objects.order_by("pk")] == [
        ("operator", "Was added as operator, from the command line."),
        ("operator", "Paused the clock."),
        ("operator", "Saved Bill #BILL1."),
        ("operator", "Changed Title."),
    ]
    assert "Saved Bill #BILL1." in visit(signed_in_as("administrator"), list_url(Action)).text


def test_a_user_added_on_the_page_can_sign_in(signed_in_as):
    administrator = signed_in_as("administrator")
    group = User.objects.get(username="administrator").groups.get().pk

    visit(administrator, list_url(User) + "add/").save(
        "user_form", username="new", groups=group, usable_password="false"
    )

    assert User.objects.filter(username="new", is_staff=True, groups=group).exists()
