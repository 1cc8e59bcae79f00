"""The sandbox around whatever a script writes.

Its page has an origin of its own, so it has no cookies and cannot read the admin. The key in its URL
is all that it can show, and only Suitelets take that.
"""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.html import format_html

from mocknetsuite.cabinet.files import MEDIA_PATH
from mocknetsuite.scripting import addresses

PREFIX = f"{addresses.ROOT}site/hosting/frame/"
#: All that a script may send a person to: Suitelets, records and files.
OWN_PATHS = (addresses.ROOT, f"/{MEDIA_PATH}")
# With no allow-same-origin, no allow-popups and no allow-top-navigation.
ALLOWED = "allow-scripts allow-forms allow-modals allow-downloads"

_DOCTYPE = re.compile(rb"\s*<!doctype[^>]*>|", re.IGNORECASE)


def is_framed(request: HttpRequest) -> bool:
    return request.headers.get("Sec-Fetch-Dest") == "iframe"


def url(key: str, query: str) -> str:
    return f"{reverse('suitelet_frame', args=[key])}?{query}"


def own_path(request: HttpRequest, given: str) -> str:
    """The path and query of a URL that is one of NetSuite's on this server, or else nothing."""
    try:
        parts = urlsplit(given)
    except ValueError:
        return ""
    is_own = parts.netloc in ("", request.get_host()) and parts.path.startswith(OWN_PATHS)
    climbs = ".." in unquote(parts.path)
    return parts._replace(scheme="", netloc="").geturl() if is_own and not climbs else ""


def sandboxed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    inline = f"'unsafe-inline' 'unsafe-eval' data: blob: {_sources(request, settings.STATIC_URL, PREFIX)}"
    response["Content-Security-Policy"] = (
        f"sandbox {ALLOWED}; default-src {inline}; connect-src data: blob: {_sources(request, PREFIX)}; "
        f"form-action {_sources(request, *OWN_PATHS)}; "
        "frame-src 'none'; object-src 'none'; base-uri 'none'; frame-ancestors 'self'"
    )
    response["X-Frame-Options"] = "SAMEORIGIN"
    response["X-Content-Type-Options"] = "nosniff"
    response["X-DNS-Prefetch-Control"] = "off"
    add_never_cache_headers(response)
    return response


def around(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """For the page that holds a frame. Only its policy can stop the frame from going to another site."""
    response["Content-Security-Policy"] = f"frame-src {_sources(request, *OWN_PATHS)}"
    return response


def _sources(request: HttpRequest, *paths: str) -> str:
    return " ".join(map(request.build_absolute_uri, paths))


def fit(response: HttpResponse) -> None:
    """Make what a script wrote work in a frame."""
    media_type, disposition = response["Content-Type"].lower(), response.get("Content-Disposition", "inline")
    if media_type.startswith("application/pdf"):
        # A browser's PDF viewer does not run in a sandbox.
        response["Content-Disposition"] = re.sub("(?i)^inline", "attachment", disposition)
    elif media_type.startswith("text/html") and disposition.lower().startswith("inline"):
        script = format_html('<script src="{}"></script>', static("pages/frame.js")).encode()
        response.content = _DOCTYPE.sub(lambda doctype: doctype[0] + script, response.content, count=1)


def outside_frames(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """An admin view. A frame is not signed in, so it asks the page around it to come here in its place."""

    @login_not_required
    @wraps(view)
    def relayed(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if is_framed(request) and request.method == "GET":
            return sandboxed(request, render(request, "pages/suitelet/leaving.html"))
        return admin.site.admin_view(view)(request, **kwargs)

    return relayed
