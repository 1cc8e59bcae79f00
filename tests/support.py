"""Small records and scripts for tests."""

from contextlib import contextmanager
from decimal import Decimal

import pytest

from mocknetsuite.account.models import Account
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import task
from mocknetsuite.n.types import EntryPoints
from mocknetsuite.records import store
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.scripting import library
from mocknetsuite.scripting.models import Deployment, Script, ScriptType, Task

CHECKING, EXPENSES = 1, 8


@contextmanager
def refused(name, message=""):
    with pytest.raises(SuiteScriptError) as caught:
        yield caught
    assert caught.value.name == name
    assert message in caught.value.message


def prefer(**preferences):
    account = Account.objects.get()
    vars(account).update(preferences)
    account.save()


def vendor(name="Vendor", **values):
    return store.create("vendor", {"companyname": name, **values})


def bill(amount="10.00", **values):
    values.setdefault("entity", store.ensure("vendor", "vendor", {"companyname": "Vendor"}))
    return store.create("vendorbill", values, expense=[{"account": EXPENSES, "amount": Decimal(amount)}])


def custom_field(scriptid, kind, *applies_to, **details):
    return CustomField.objects.create(
        scriptid=scriptid, label=scriptid, type=kind, applies_to=applies_to, **details
    )


def custom_record(scriptid="customrecord_note", **details):
    return CustomRecordType.objects.create(scriptid=scriptid, name=scriptid, **details).scriptid


def deploy(kind, name, code, *, deployments=1, declares=(), **settings):
    """Install a script, and return its first deployment."""
    library.register(f"test/{name}", code)
    script = Script.objects.create(
        scriptid=f"customscript_{name}",
        name=name,
        type=kind,
        source=f"test/{name}",
        parameters=list(declares),
    )
    made = [
        Deployment.objects.create(script=script, scriptid=f"customdeploy_{number}", title=name, **settings)
        for number in range(1, deployments + 1)
    ]
    return made[0]


def map_reduce(name="job", *, settings=None, **entry_points):
    return deploy(ScriptType.MAP_REDUCE, name, EntryPoints(**entry_points), **(settings or {}))


def scheduled(execute, name="scheduled", **settings):
    return deploy(ScriptType.SCHEDULED, name, EntryPoints(execute=execute), **settings)


def user_event(record_type, name="event", **entry_points):
    code = EntryPoints(**entry_points)
    return deploy(ScriptType.USER_EVENT, name, code, record_type=record_type, status="RELEASED")


def submit(deployment, *, named=False, **params):
    script = deployment.script
    task.create(script.type, script.scriptid, deployment.scriptid if named else None, params).submit()
    return Task.objects.latest("pk")


def run(account, deployment, **params):
    """Submit a task, and return it once the account is quiet."""
    submitted = submit(deployment, **params)
    account.run_until_quiet()
    submitted.refresh_from_db()
    return submitted
