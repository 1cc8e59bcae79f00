"""The page that saves, restores and deletes snapshots."""

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from mocknetsuite.admin.acting import did
from mocknetsuite.admin.parts import Button
from orchestrator.rehearsal import snapshots

#: A restore changes every setting and every script.
MANAGE = "account.change_account"


@permission_required(MANAGE, raise_exception=True)
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Snapshots",
        "snapshots": [(each, _buttons(each.name)) for each in snapshots.listed()],
        "longest_name": snapshots.LONGEST_NAME,
    }
    return TemplateResponse(request, "console/snapshots.html", admin.site.each_context(request) | context)


def save(request: HttpRequest) -> None:
    snapshots.save(name := request.POST.get("name", "").strip(), replace="replace" in request.POST)
    did(request, f"Saved the snapshot {name}.")


def restore(request: HttpRequest) -> None:
    replaced = snapshots.restore(name := request.POST.get("name", ""))
    did(request, f"Restored the snapshot {name}. What it replaced is saved as {replaced}.")


def delete(request: HttpRequest) -> None:
    snapshots.delete(name := request.POST.get("name", ""))
    did(request, f"Deleted the snapshot {name}.")


def _buttons(name: str) -> list[Button]:
    questions = {
        "Restore": f"Restore {name}? The sandbox is saved first, and its running tasks are stopped.",
        "Delete": f"Delete {name}? This cannot be undone.",
    }
    return [
        Button(label, reverse(f"console:{label.lower()}_snapshot"), {"name": name}, confirm=question)
        for label, question in questions.items()
    ]
