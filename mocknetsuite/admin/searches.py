"""Pages for saved searches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse

from mocknetsuite.admin import exports
from mocknetsuite.admin.acting import QUERY, explained
from mocknetsuite.admin.base import Pages
from mocknetsuite.admin.parts import Button, Panel, page_url
from mocknetsuite.admin.search_form import PARTS, SavedSearchForm
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.query.search.definition import Column
from mocknetsuite.scripting.models import SavedSearch
from mocknetsuite.scripting.searches import table, trying
from mocknetsuite.scripting.searches.saved import Parts

ROWS_SHOWN = 50
_NAMING = ("title", "scriptid", "internalid", "is_public")


@admin.register(SavedSearch)
class SavedSearchPages(Pages):
    section = "Customization"
    icon = "saved_search"
    form = SavedSearchForm
    change_form_template = "pages/saved_search.html"
    ordering = ("title", "pk")
    list_display = ("title", "scriptid", "internalid", "type")
    list_filter = ("type",)
    search_fields = ("title", "scriptid", "internalid")
    when_empty = "There are none yet. Write one, or load a project that has them as SDF objects."

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(self._export)
        return [path("<int:pk>/csv/", export, name="export_search"), *super().get_urls()]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        may_edit = obj is None or self.has_change_permission(request, obj)
        return (*_NAMING, *(["paste"] if may_edit else []), *PARTS)

    def buttons(self, request: HttpRequest, obj: SavedSearch) -> Sequence[Button]:
        export = Button("Export CSV", reverse("admin:export_search", args=[obj.pk]), link=True)
        return [export] if request.user.has_perm(QUERY) else []

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # The results are fetched out here, since Django's view is one transaction that holds up writers.
        response: Any = super().changeform_view(request, *args, **kwargs)
        if "adminform" in (context := getattr(response, "context_data", {})) and request.user.has_perm(QUERY):
            form, saved = context["adminform"].form, context["original"]
            context["may_preview"] = saved is None or context["has_change_permission"]
            if parts := form.parts if form.is_bound else saved and Parts.of(saved):
                context.update(
                    _results(_visible(parts), "Preview, not yet saved" if form.is_bound else "Results")
                )
        return response

    def _export(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not (request.user.has_perm(QUERY) and self.has_view_permission(request)):
            raise PermissionDenied
        saved = get_object_or_404(SavedSearch, pk=pk)
        try:
            rows = table.all_rows(trying.prepare(parts := _visible(Parts.of(saved)))[0])
        except SuiteScriptError as error:
            messages.error(request, explained(error))
            return redirect(page_url(SavedSearch, pk))
        return exports.download(saved.scriptid, [table.headings(parts), *rows])


def _visible(parts: Parts) -> Parts:
    """A search that scripts use only for its IDs has no columns."""
    return replace(parts, columns=parts.columns or [Column("internalid")])


def _results(parts: Parts, title: str) -> dict[str, Any]:
    try:
        prepared, unknown = trying.prepare(parts)
        count, rows = prepared.count(), table.rows(prepared, ROWS_SHOWN)
    except SuiteScriptError as error:
        return {"problem": f"Running it fails: {explained(error)}"}
    shown = (
        f"the first {ROWS_SHOWN} of {count:,} rows"
        if count > ROWS_SHOWN
        else f"{count} row{'s' * (count != 1)}"
    )
    texts = [list(map(str, row)) for row in rows]
    return {
        "panels": [Panel(f"{title}: {shown}", table.headings(parts), texts, "No record matches.")],
        "problem": unknown and f"The account has no {', '.join(unknown)}, which a script would find empty.",
    }
