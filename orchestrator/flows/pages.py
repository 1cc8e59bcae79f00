"""What the flows' pages share."""

from django.urls import reverse
from django.utils.html import format_html

from mocknetsuite.admin.parts import link
from orchestrator.rehearsal import installing
from orchestrator.rehearsal.flow import Flow


def variant_note(flow: Flow) -> str:
    variant = installing.installed_variant(flow)
    home = link(reverse("admin:index"), "Switch it" if variant else "Install it")
    return format_html("The {} flow is <strong>{}</strong>. {}.", flow.id, variant or "not installed", home)
