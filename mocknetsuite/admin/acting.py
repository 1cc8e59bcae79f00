"""A person acting through a page: what they may do, who they are in the account, and the record of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE
from django.contrib.admin.models import LogEntry as ActionLog
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.records import store
from mocknetsuite.scripting.session import Session, acting

#: The permission to steer the sandbox: its clock, variants, tasks, faults, rehearsals and Suitelets.
OPERATE = "account.operate"
#: SuiteQL reads every record, so it has a permission of its own.
QUERY = "account.query"


@contextmanager
def person(request: HttpRequest) -> Iterator[Identity]:
    """Act as the signed-in user, who is an employee in the Administrator role."""
    name = request.user.get_username()
    # Scripts often send email to the current user.
    values = {"entityid": name, "email": f"{slugify(name) or 'user'}@example.com"}
    employee = store.ensure("employee", f"login-{name}", values)
    identity = Identity(employee, name, may_change_code=request.user.has_perm("cabinet.change_file"))
    with acting(Session(name, identity, origin=f"{request.scheme}://{request.get_host()}")):
        yield identity


def did(request: HttpRequest, what: str, to: Model | None = None, *, say: bool = True) -> None:
    """Record what a person did, as Django does for its own forms, and tell them that it is done."""
    ActionLog.objects.create(
        user=cast(User, request.user),
        content_type=ContentType.objects.get_for_model(to, for_concrete_model=False) if to else None,
        object_id=str(to.pk) if to else None,
        object_repr=str(to or "")[:200],
        action_flag=CHANGE,
        change_message=what,
    )
    if say:
        messages.success(request, what)


def explained(error: SuiteScriptError | InputError) -> str:
    return f"{error.located_message} ({error.name})" if isinstance(error, SuiteScriptError) else str(error)


def button_path(
    route: str, name: str, permission: str, press: Callable[..., HttpResponseBase | None]
) -> URLPattern:
    """The URL that a `Button` posts to. Unless `press` answers, the person goes back to where they were."""

    def view(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            if response := press(request, **kwargs):
                return response
        except (SuiteScriptError, InputError) as error:
            messages.error(request, explained(error))
        back = request.headers.get("Referer", "")
        return redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "admin:index")

    guarded = require_POST(permission_required(permission, raise_exception=True)(view))
    return path(route, admin.site.admin_view(guarded), name=name)
