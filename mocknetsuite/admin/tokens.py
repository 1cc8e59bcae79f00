"""Pages for access tokens. An operator sees their own, and an administrator everyone's."""

from collections.abc import Sequence
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, reverse

from mocknetsuite.admin import credentials
from mocknetsuite.admin.acting import OPERATE, button_path, did
from mocknetsuite.admin.base import Pages
from mocknetsuite.admin.models import AccessToken
from mocknetsuite.admin.parts import Button, list_url
from mocknetsuite.scripting import addresses


@admin.register(AccessToken)
class TokenPages(Pages):
    section = "Setup"
    icon = "key"
    when_empty = "There are none yet. A program needs one to call a RESTlet."
    can_change = can_delete = False
    fields = ("name",)
    list_display = ("name", "user", "created_at")
    list_select_related = ("user",)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(OPERATE)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[AccessToken]:
        if request.user.has_perm("pages.delete_accesstoken"):
            return AccessToken.objects.all()
        return AccessToken.objects.filter(user=request.user.pk)

    def get_urls(self) -> list[URLPattern]:
        return [button_path("<int:pk>/revoke/", "revoke_token", OPERATE, self._revoke), *super().get_urls()]

    def buttons(self, request: HttpRequest, obj: AccessToken) -> Sequence[Button]:
        return [Button("Revoke", reverse("admin:revoke_token", args=[obj.pk]), confirm=f"Revoke {obj}?")]

    def save_model(self, request: HttpRequest, obj: AccessToken, form: Any, change: bool) -> None:
        obj.user = cast(User, request.user)
        vars(obj)["secret"] = credentials.issue(obj)

    def response_add(self, request: HttpRequest, obj: AccessToken, post_url_continue: Any = None) -> Any:
        # Not a message on the next page, which would keep the secret in a cookie.
        context = {
            **self.admin_site.each_context(request),
            "title": f"Access token: {obj}",
            "secret": vars(obj)["secret"],
            "restlets": request.build_absolute_uri(addresses.RESTLETS),
            "back": list_url(AccessToken),
        }
        return TemplateResponse(request, "pages/token.html", context)

    def _revoke(self, request: HttpRequest, pk: int) -> HttpResponse:
        token = get_object_or_404(self.get_queryset(request), pk=pk)
        token.delete()
        did(request, f"Revoked {token.user}'s token {token}.")
        return redirect(list_url(AccessToken))
