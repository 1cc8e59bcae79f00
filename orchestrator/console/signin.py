"""Signing in by a link that works once, for a short while."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from mocknetsuite.errors import InputError
from orchestrator import datafolder
from orchestrator.console import people
from orchestrator.console.models import SignInLink

HOST, DEFAULT_PORT = "127.0.0.1", 8000
LIFETIME = timedelta(minutes=15)


def remember_port(port: int) -> None:
    datafolder.create_private(file := settings.DATA_FOLDER / "port")
    file.write_text(str(port))


def last_port() -> int:
    file = settings.DATA_FOLDER / "port"
    return int(file.read_text()) if file.exists() else DEFAULT_PORT


def new_link(port: int, username: str | None = None) -> str:
    """A link for that user or, with none named, for the first administrator."""
    users = User.objects.filter(is_active=True, is_staff=True).order_by("-is_superuser", "pk")
    user = (users.filter(username=username) if username else users).first()
    if user is None:
        raise InputError.unknown(
            "active user", username or people.ADMIN, users.values_list("username", flat=True)
        )
    token = secrets.token_urlsafe(32)
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
    SignInLink.objects.create(token_hash=_hashed(token), user=user, expires_at=timezone.now() + LIFETIME)
    return f"http://{HOST}:{port}{reverse('signin', args=[token])}"


@login_not_required
@never_cache
@require_GET
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    valid = SignInLink.objects.filter(pk=_hashed(token), expires_at__gt=timezone.now(), user__is_active=True)
    link = valid.select_related("user").first()
    # Of two requests at once, only one deletes the row.
    if link and valid.delete()[0]:
        login(request, link.user)
    elif not request.user.is_authenticated:
        messages.error(request, "That link has been used or has expired. `suitelab signin` prints another.")
    return redirect("admin:index")


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
