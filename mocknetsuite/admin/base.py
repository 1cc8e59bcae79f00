"""What the pages have in common."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE
from django.contrib.admin.models import LogEntry as ActionLog
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Model
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin

from mocknetsuite import db
from mocknetsuite.account.revision import Customization
from mocknetsuite.account.roles import Identity
from mocknetsuite.admin.parts import Button, Panel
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
    identity = Identity(store.ensure("employee", f"login-{name}", {"entityid": name}), name)
    with acting(Session(name, identity)):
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
    return f"{error.message} ({error.name})" if isinstance(error, SuiteScriptError) else str(error)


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


class Pages(ModelAdmin):
    """A model's list and its own pages, with buttons above and panels below."""

    #: Where it stands in the sidebar. With no section it is reached by links alone.
    section = ""
    icon = "description"
    #: Its name there, if not the model's plural.
    heading = ""
    #: The flow on whose card it is listed.
    flow = ""
    #: What its list says while it has no rows at all.
    when_empty = "There are none yet."
    #: Whether an open list keeps itself up to date.
    live = False
    #: What anyone at all may do, whatever their permissions.
    can_add = can_change = can_delete = True

    actions: Any = None
    change_list_template: Any = "pages/list.html"
    change_form_template: Any = "pages/form.html"
    list_per_page = 100
    show_facets = admin.ShowFacets.NEVER
    empty_value_display = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.can_add and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_change and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_delete and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: Any, request: Any) -> bool:
        """Only equality, as the filters and links use. Django would pass on any lookup, a bad regex too."""
        *_, last = lookup.split("__")
        return (last == lookup or last == "exact") and super().lookup_allowed(lookup, value, request)

    def list_buttons(self, request: HttpRequest) -> Sequence[Button]:
        return ()

    def list_note(self, request: HttpRequest) -> str:
        return ""

    def buttons(self, request: HttpRequest, obj: Any) -> Sequence[Button]:
        return ()

    def panels(self, request: HttpRequest, obj: Any) -> Sequence[Panel]:
        return ()

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        if any(db.UNSTORABLE.search(value) for _, values in request.GET.lists() for value in values):
            raise BadRequest("No record holds such text.")
        context = {"buttons": self.list_buttons(request), "note": self.list_note(request)}
        return super().changelist_view(request, {**context, **(extra_context or {})})

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, **kwargs)
        if not isinstance(obj, Customization):
            return form
        current = hashlib.sha256(repr(model_to_dict(obj)).encode()).hexdigest()

        class Versioned(form):
            # Customization has no version of its own, so the page carries a hash of what it showed.
            version = request.POST.get("version", current)

            def clean(self) -> None:
                super().clean()
                if self.version != current:
                    raise ValidationError(
                        "Record has been changed. Nothing was saved; open it again to edit it."
                    )

        return Versioned

    def page_context(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        return {"buttons": self.buttons(request, obj), "panels": self.panels(request, obj)}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if obj := context["original"]:
            context.update(self.page_context(request, obj))
        return super().render_change_form(request, context, *args, **kwargs)


class ReadOnlyPages(Pages):
    """For what happened, which nobody edits. A page is a row of facts and its panels."""

    can_add = can_change = can_delete = False
    change_form_template = "pages/facts.html"

    def facts(self, obj: Any) -> dict[str, Any]:
        return {}

    def is_changing(self, obj: Any) -> bool:
        """Whether an open page should keep itself up to date."""
        return False

    def page_context(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        return {**super().page_context(request, obj), "facts": self.facts(obj), "live": self.is_changing(obj)}
