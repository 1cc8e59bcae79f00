"""Signing in by a link that works once, for a short while."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from mocknetsuite.admin.credentials import hashed
from orchestrator import datafolder
from orchestrator.console import people
from orchestrator.console.models import SignInLink

DEFAULT_PORT = 8000
LIFETIME = timedelta(minutes=15)


def remember_port(port: int) -> None:
    datafolder.create_private(file := settings.DATA_FOLDER / "port")
    file.write_text(str(port))


def _last_port() -> int:
    file = settings.DATA_FOLDER / "port"
    return int(file.read_text()) if file.exists() else DEFAULT_PORT


def origin(port: int | None = None) -> str:
    """Where people reach this sandbox."""
    return settings.PUBLIC_URL or f"http://{settings.HOST}:{port or _last_port()}"


def new_link(port: int | None = None, username: str | None = None) -> str:
    """A link for that user or, with none named, for the first administrator."""
    user = people.find(username)
    token = secrets.token_urlsafe(32)
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
    SignInLink.objects.create(token_hash=hashed(token), user=user, expires_at=timezone.now() + LIFETIME)
    return origin(port) + reverse("signin", args=[token])


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    valid = SignInLink.objects.filter(pk=hashed(token), expires_at__gt=timezone.now(), user__is_active=True)
    link = valid.select_related("user").first()
    if link and settings.PUBLIC_URL and request.method == "GET":
        # Chat and mail programs open a link to preview it, which must not sign them in or use it up.
        return render(request, "console/signin.html", {"heading": f"Sign in as {link.user}"})
    # Of two requests at once, only one deletes the row.
    if link and valid.delete()[0]:
        login(request, link.user)
    elif not request.user.is_authenticated:
        messages.error(request, "That link has been used or has expired. `suitelab signin` prints another.")
    return redirect("admin:index")
