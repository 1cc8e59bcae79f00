"""The parts of a page: links, badges, buttons and tables. Whatever goes into them is escaped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from mocknetsuite.records import schema

ROWS_SHOWN = 20
CHARACTERS_SHOWN = 200_000

_TONES = {
    "good": ("Complete", "Approved", "Audit", "Free", "Done"),
    "busy": ("Processing", "Busy"),
    "wait": ("Pending", "Pending Approval", "Retry"),
    "bad": ("Failed", "Rejected", "Error", "Emergency"),
}


@dataclass(frozen=True)
class Button:
    """Posts its fields to a URL or, as a `link`, only leads there."""

    label: str
    url: str
    fields: Mapping[str, object] = field(default_factory=dict)
    primary: bool = False
    pressed: bool = False
    confirm: str = ""
    link: bool = False


@dataclass(frozen=True)
class Panel:
    """A titled table."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    empty: str = "None."
    #: A list that has all the rows, where only some are shown.
    more: str = ""
    #: Why rows may be missing.
    note: str = ""


def text_panel(title: str, text: str) -> Panel:
    """Text as it was written, such as a file's."""
    heading = f"The first {CHARACTERS_SHOWN:,} characters" if len(text) > CHARACTERS_SHOWN else "As text"
    return Panel(title, [heading], [[format_html('<div class="sl-code">{}</div>', text[:CHARACTERS_SHOWN])]])


def badge(text: object, tone: str = "") -> SafeString:
    tone = tone or next((name for name, texts in _TONES.items() if text in texts), "")
    return format_html('<span class="sl-badge {}">{}</span>', tone, text)


def link(url: str, text: object) -> SafeString:
    return format_html('<a class="sl-link" href="{}">{}</a>', url, text)


def list_url(model: type[Model], **filters: object) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{url}?{urlencode({name: str(value) for name, value in filters.items()})}" if filters else url


def page_url(model: type[Model], pk: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[pk])


def page_link(row: Model) -> SafeString:
    return link(page_url(type(row), row.pk), row)


def record_url(record_type: str, record_id: object) -> str:
    return reverse("admin:record", args=[record_type, record_id])


def record_link(record_type: str, record_id: object, text: object = None) -> str:
    if record_id is None:
        return ""
    known = schema.record_types().get(record_type)
    return link(
        record_url(record_type, record_id), text or f"{known.label if known else record_type} {record_id}"
    )


def task_link(task_id: int | None) -> str:
    return (
        link(reverse("admin:scripting_task_change", args=[task_id]), short(f"Task {task_id}"))
        if task_id
        else ""
    )


def wrapped(text: object) -> SafeString:
    """Long text, which keeps its line breaks and gets room to be read."""
    return format_html('<span class="sl-wrap">{}</span>', text)


def short(text: object) -> SafeString:
    """Text that should not be broken across lines."""
    return format_html('<span class="sl-short">{}</span>', text)
