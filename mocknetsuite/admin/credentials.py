"""Access tokens and frame keys: making them, and finding whose they are."""

import hashlib
import secrets
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from mocknetsuite.admin.acting import OPERATE
from mocknetsuite.admin.models import AccessToken, FrameKey
from mocknetsuite.errors import InputError, SuiteScriptError


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(token: AccessToken) -> str:
    """Save a new token, and return its secret, which cannot be had again."""
    if not _may_run_scripts(token.user):
        raise InputError(f"{token.user} may not run scripts. A token needs an operator or an administrator.")
    secret = f"suitelab_{secrets.token_urlsafe(32)}"
    token.token_hash = hashed(secret)
    token.save()
    return secret


def bearer(request: HttpRequest) -> User:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    token = AccessToken.objects.filter(token_hash=hashed(secret.strip())).select_related("user").first()
    if scheme.lower() == "bearer" and token and _may_run_scripts(token.user):
        return token.user
    raise _invalid("Send the header 'Authorization: Bearer TOKEN', with a token from `suitelab token`.")


def frame_key(request: HttpRequest) -> str:
    """A script can read its page's URL, so the key in it must tell nothing of the session."""
    session_key = request.session.session_key or ""
    key = salted_hmac("frame key", session_key, algorithm="sha256").hexdigest()
    FrameKey.objects.get_or_create(pk=hashed(key), session_id=session_key)
    return key


def holder_of(key: str) -> User:
    found = FrameKey.objects.filter(pk=hashed(key)).first()
    # Django then decides whether the session still stands, as it would for the cookie.
    signed_in = HttpRequest()
    signed_in.session = SessionStore(found.session_id if found else None)
    if isinstance(user := auth.get_user(signed_in), User) and _may_run_scripts(user):
        return user
    raise _invalid("The sign-in that opened this page has ended. Reload the whole page.")


def _may_run_scripts(user: Any) -> bool:
    return bool(user.is_active and user.is_staff and user.has_perm(OPERATE))


def _invalid(advice: str) -> SuiteScriptError:
    return SuiteScriptError("INVALID_LOGIN_ATTEMPT", f"Invalid login attempt. {advice}")
