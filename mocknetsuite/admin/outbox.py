"""The outbox's pages."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import filesizeformat
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join

from mocknetsuite.account.models import Attachment, Email
from mocknetsuite.admin.base import ReadOnlyPages
from mocknetsuite.admin.cabinet import download
from mocknetsuite.admin.parts import Panel, link, record_link, task_link
from mocknetsuite.records import schema


@admin.register(Email)
class OutboxPages(ReadOnlyPages):
    section = "History"
    icon = "outbox"
    heading = "Outbox"
    ordering = ("-id",)
    list_display = ("subject", "at", "to", "author", "script")
    list_filter = ("unhandled_error",)
    search_fields = ("subject", "body")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._download)
        return [path("attachment/<int:pk>/", view, name="attachment"), *super().get_urls()]

    def list_note(self, request: HttpRequest) -> str:
        return "Email is kept here, and never leaves this machine."

    def facts(self, obj: Email) -> dict[str, Any]:
        optional = {
            "Cc": ", ".join(obj.cc),
            "Bcc": ", ".join(obj.bcc),
            "Reply to": obj.reply_to,
            "Related records": _related(obj),
            "Internal only": obj.internal_only and "Yes",
        }
        given = {label: value for label, value in optional.items() if value}
        source = {"Script": obj.script, "Task": task_link(obj.task)}
        return {"From": obj.author, "To": self.to(obj), **given, "Sent": obj.at, **source}

    def panels(self, request: HttpRequest, obj: Email) -> list[Panel]:
        rows = [
            [link(reverse("admin:attachment", args=[each.pk]), each.name), filesizeformat(len(each.content))]
            for each in obj.attachments.order_by("pk")
        ]
        attached = [Panel("Attachments", ["File", "Size"], rows)] if rows else []
        return [Panel(obj.subject, ["Message"], [[obj.body]]), *attached]

    def to(self, obj: Email) -> str:
        return ", ".join(obj.recipients)

    def _download(self, request: HttpRequest, pk: int) -> FileResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        attached = get_object_or_404(Attachment, pk=pk)
        return download(attached.name, bytes(attached.content))


def _related(email: Email) -> str:
    known = {name for each in schema.record_types().values() for name in (each.id, each.group)}
    shown = ([record_link(kind, pk) if kind in known else f"{kind} {pk}"] for kind, pk in email.related)
    return format_html_join(", ", "{}", shown)
