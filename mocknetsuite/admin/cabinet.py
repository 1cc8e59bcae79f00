"""The File Cabinet's pages."""

from io import BytesIO
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import filesizeformat
from django.template.response import TemplateResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html_join
from django.utils.http import urlencode

from mocknetsuite.admin.acting import button_path, did, explained, person
from mocknetsuite.admin.base import ReadOnlyPages
from mocknetsuite.admin.cabinet_forms import FolderForm, UploadForm
from mocknetsuite.admin.parts import Button, Panel, list_url, page_link, page_url, text_panel
from mocknetsuite.cabinet import files, folders
from mocknetsuite.cabinet.filetypes import FILE_TYPES
from mocknetsuite.cabinet.models import Entry, File, Folder
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import store
from mocknetsuite.scripting.files import File as ScriptFile

ENTRIES_SHOWN = 200


def download(name: str, content: bytes) -> FileResponse:
    # Whatever its type, so that no browser shows a script's HTML as one of our pages.
    return FileResponse(
        BytesIO(content), as_attachment=True, filename=name, content_type="application/octet-stream"
    )


@permission_required("cabinet.view_file", raise_exception=True)
def media(request: HttpRequest) -> FileResponse:
    """A file's URL."""
    try:
        found = ScriptFile.stored(store.INTERNAL_ID.clean(request.GET.get("id")))
    except SuiteScriptError:
        raise Http404 from None
    return download(found.name, found.content())


class EntryPages(ReadOnlyPages):
    entry_form: type[FolderForm | UploadForm]

    can_add = True
    ordering = ("name",)
    search_fields = ("name", "=internalid")

    def get_urls(self) -> list[URLPattern]:
        name = self.opts.model_name
        remove = button_path("<int:pk>/remove/", f"remove_{name}", f"cabinet.delete_{name}", self._remove)
        return [remove, *super().get_urls()]

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return _add_buttons(request, "/")

    def buttons(self, request: HttpRequest, obj: Entry) -> list[Button]:
        if obj.pk < 0 or not request.user.has_perm(f"cabinet.delete_{obj.type}"):
            return []
        url = reverse(f"admin:remove_{obj.type}", args=[obj.pk])
        return [Button("Delete", url, confirm=f"Delete {obj} for good?")]

    def facts(self, obj: Entry) -> dict[str, Any]:
        above = format_html_join("", "/{}", ([page_link(each)] for each in folders.trail(obj.folder)))
        return {"Folder": above or "/", "Internal ID": obj.pk, "Last modified": obj.lastmodified}

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        initial = {"folder": request.GET.get("folder", "/")}
        form = self.entry_form(request.POST or None, request.FILES or None, initial=initial)
        try:
            if form.is_valid():
                made = self.model.objects.get(pk=form.save())
                did(request, f"Saved {folders.path_of(made.folder, made.name)}.", made)
                return redirect(page_url(self.model, made.pk))
        except SuiteScriptError as error:
            form.add_error(None, explained(error))
        context = {**self.admin_site.each_context(request), "title": form.title, "form": form}
        return TemplateResponse(request, "pages/cabinet_form.html", context)

    def _remove(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = get_object_or_404(self.model, pk=pk)
        with person(request) as identity:
            store.delete(store.load(entry.type, pk), identity)
        did(request, f"Deleted {entry}.")
        return redirect(page_url(Folder, entry.folder) if entry.folder else list_url(Folder))


@admin.register(Folder)
class FolderPages(EntryPages):
    section = "Scripting"
    icon = "folder"
    heading = "File Cabinet"
    entry_form = FolderForm
    list_display = ("name", "internalid")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Folder], search_term: str) -> Any:
        # The list is the top of the Cabinet, and a search or a link leads further down.
        below = search_term or "folder" in request.GET
        return super().get_search_results(
            request, queryset if below else queryset.filter(folder=None), search_term
        )

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [*super().list_buttons(request), Button("All files", list_url(File), link=True)]

    def buttons(self, request: HttpRequest, obj: Entry) -> list[Button]:
        return [*_add_buttons(request, folders.path_of(obj.folder, obj.name)), *super().buttons(request, obj)]

    def panels(self, request: HttpRequest, obj: Folder) -> list[Panel]:
        inner, held = (
            each.objects.filter(folder=obj.pk).order_by("name")[:ENTRIES_SHOWN] for each in (Folder, File)
        )
        return [
            Panel(
                "Folders",
                ["Name", "Internal ID"],
                [[page_link(each), each.pk] for each in inner],
                more=list_url(Folder, folder=obj.pk),
            ),
            Panel(
                "Files",
                ["Name", "Internal ID", "Size", "Last modified"],
                [
                    [page_link(each), each.pk, filesizeformat(each.filesize), each.lastmodified]
                    for each in held
                ],
                more=list_url(File, folder=obj.pk),
            ),
        ]


@admin.register(File)
class FilePages(EntryPages):
    entry_form = UploadForm
    list_display = ("name", "internalid", "kind", "size", "lastmodified")

    @admin.display(description="Type", ordering="filetype")
    def kind(self, obj: File) -> str:
        return FILE_TYPES[obj.filetype].label

    @admin.display(ordering="filesize")
    def size(self, obj: File) -> str:
        return filesizeformat(obj.filesize)

    def buttons(self, request: HttpRequest, obj: Entry) -> list[Button]:
        return [Button("Download", files.url_of(obj.pk), link=True), *super().buttons(request, obj)]

    def facts(self, obj: Any) -> dict[str, Any]:
        return {**super().facts(obj), "Type": self.kind(obj), "Size": self.size(obj)}

    def panels(self, request: HttpRequest, obj: File) -> list[Panel]:
        if not FILE_TYPES[obj.filetype].is_text:
            return []
        return [text_panel("Contents", ScriptFile.stored(obj.pk).text())]


def _add_buttons(request: HttpRequest, folder: str) -> list[Button]:
    return [
        Button(form.title, f"{list_url(model)}add/?{urlencode({'folder': folder})}", link=True)
        for model, form in [(File, UploadForm), (Folder, FolderForm)]
        if request.user.has_perm(f"cabinet.add_{model.record_type}")
    ]
