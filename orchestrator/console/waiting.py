"""A request that would wait for a long import is told so instead."""

import time
from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from mocknetsuite.importing import bulk

#: How many times a request looks, a tenth of a second apart, so that a short import turns nobody away.
LOOKS = 20
#: The views that save nothing, whatever the method, and those that save nothing on a GET.
_UNHINDERED = ("import", "stop_import", "generate", "stop_generating")
_READING = ("_changelist", "index", "clock", "suiteql")


class TurnAway(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *_: object
    ) -> HttpResponse | None:
        name = request.resolver_match.url_name or "" if request.resolver_match else ""
        if name in _UNHINDERED or (request.method == "GET" and name.endswith(_READING)):
            return None
        for _look in range(LOOKS):
            if not bulk.is_under_way():
                return None
            time.sleep(0.1)
        context = {
            "heading": "Records are being imported or generated",
            "explanation": "Nothing else can be saved until that ends, so this request was not carried out. "
            "Try it again in a moment.",
        }
        response = render(request, "console/error.html", context, status=HTTPStatus.SERVICE_UNAVAILABLE)
        response["Retry-After"] = "10"
        return response
