"""The sidebar, made from the pages that are registered."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst

from mocknetsuite.admin.base import OPERATE, Pages
from mocknetsuite.admin.parts import list_url
from mocknetsuite.admin.suitelets import url_of
from mocknetsuite.scripting import suitelets

SECTIONS = ("Flows", "Scripting", "History", "Transactions", "Lists", "Customization", "Setup")
FOLDED = ("Transactions", "Lists", "Customization", "Setup")


def visible_pages(request: HttpRequest) -> list[Pages]:
    registered = [each for each in admin.site._registry.values() if isinstance(each, Pages)]
    visible = [each for each in registered if each.has_view_permission(request)]
    return sorted(visible, key=title)


def title(pages: Pages) -> str:
    return str(capfirst(pages.opts.verbose_name_plural))


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    pages, home = visible_pages(request), reverse("admin:index")
    groups: list[dict[str, Any]] = [
        {"items": [{"title": "Home", "icon": "home", "link": home, "active": request.path == home}]}
    ]
    for section in SECTIONS:
        items = [
            {"title": title(each), "icon": each.icon, "link": list_url(each.model)}
            for each in pages
            if each.section == section
        ]
        if section == "Flows" and request.user.has_perm(OPERATE):
            items += [
                {"title": each.title, "icon": "web", "link": url_of(each)} for each in suitelets.deployments()
            ]
        if items:
            groups.append({"title": section, "collapsible": section in FOLDED, "items": items})
    return groups
