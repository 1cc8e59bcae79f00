"""What N/runtime and N/config tell a script."""

import json

import pytest
from django.forms import model_to_dict

from mocknetsuite.account.models import Account
from mocknetsuite.account.roles import Identity
from mocknetsuite.admin.parts import page_url
from mocknetsuite.n import config, runtime
from mocknetsuite.records import store
from mocknetsuite.scripting.session import Session, acting
from tests.support import map_reduce, refused, run, scheduled


def edit(pages, **changes):
    values = model_to_dict(Account.objects.get()) | changes
    posted = {name: json.dumps(each) if isinstance(each, dict) else each for name, each in values.items()}
    return pages.post(page_url(Account, 1), {name: each for name, each in posted.items() if each})


def test_scripts_are_told_what_a_person_sets(pages):
    edit(
        pages,
        account_id="42",
        env_type="PRODUCTION",
        company={"companyname": "Acme", "country": "CA", "city": "Halifax"},
        features={"binmanagement": True, "SUBSIDIARIES": False},
        other_preferences={"DEPTSPERLINE": True},
    )

    company = config.load("companyinformation")
    assert (runtime.account_id(), runtime.env_type(), runtime.country()) == ("42", "PRODUCTION", "CA")
    assert (company.get_value("companyid"), company.get_text("basecurrency")) == ("42", "US Dollar")
    address = company.get_subrecord("mainaddress")
    assert (address.get_value("addressee"), address.get_value("city")) == ("Acme", "Halifax")
    assert runtime.is_feature_in_effect("BINMANAGEMENT") is True
    assert config.load("features").get_value("subsidiaries") is False
    assert runtime.get_current_user().get_preference("deptsperline") is True
    assert config.load("userpreferences").get_value("DATEFORMAT") == "M/D/YYYY"


def test_the_settings_can_be_saved_with_no_preferences(pages):
    edit(pages, release="2026.1")

    assert runtime.version() == "2026.1"


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"other_preferences": {"dateformat": "D/M/YYYY"}}, "DATEFORMAT cannot be changed"),
        ({"features": {"CRM": "yes"}}, "true or false"),
        ({"company": "[1]"}, "Give each ID its text"),
        ({"company": {"city": "\0"}}, "cannot be stored"),
    ],
)
def test_settings_that_could_not_be_true_are_not_saved(pages, changes, problem):
    before = model_to_dict(Account.objects.get())

    page = edit(pages, **changes)

    assert model_to_dict(Account.objects.get()) == before
    assert problem in page.text


def test_what_the_settings_lack_is_refused_by_name(account):
    with refused("NOT_SIMULATED", "the feature 'PAYROLL'"):
        runtime.is_feature_in_effect("PAYROLL")
    with refused("NOT_SIMULATED", "the preference 'EXPOSEIDS'"):
        config.load("accountingpreferences").get_value("EXPOSEIDS")
    with refused("NOT_SIMULATED", "'country'"):
        config.load("companyinformation").get_text("country")
    with refused("NOT_SIMULATED", "taxperiods"):
        config.load("taxperiods")


def test_the_user_is_their_employee_record_and_has_a_session_of_their_own(account):
    employee = store.create("employee", {"entityid": "Clerk", "email": "clerk@example.com"})
    runtime.get_current_session().set("page", 2)

    with acting(Session("clerk", Identity(employee, "Clerk"))):
        user = runtime.get_current_user().to_json()
        assert runtime.get_current_session().get("page") is None

    assert user.items() >= {"email": "clerk@example.com", "subsidiary": 1, "roleId": "administrator"}.items()
    assert runtime.get_current_session().get("page") == "2"


def test_only_a_scheduled_script_sets_its_percent_complete(account):
    seen = []

    def work(context):
        runtime.get_current_script().percent_complete = 40
        seen.append(runtime.get_current_script().percent_complete)

    run(account, scheduled(work))
    run(
        account,
        map_reduce(get_input_data=work, map=print, summarize=lambda s: seen.append(s.input_summary.error)),
    )

    assert seen[0] == 40
    assert "SSS_OPERATION_UNAVAILABLE" in seen[1]
