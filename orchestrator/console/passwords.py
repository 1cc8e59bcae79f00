"""The login form, which limits how fast a password can be guessed."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from unfold.forms import AuthenticationForm

from mocknetsuite import db
from mocknetsuite.admin.credentials import hashed
from orchestrator.console.models import PasswordAttempt

MOST_ATTEMPTS, WITHIN_MINUTES = 10, 15


class LoginForm(AuthenticationForm):
    def clean(self) -> Any:
        if not (self.cleaned_data.get("username") and self.cleaned_data.get("password")):
            return self.cleaned_data
        name_hash = hashed(self.cleaned_data["username"])
        _count_attempt(name_hash)
        cleaned = super().clean()
        PasswordAttempt.objects.filter(name_hash=name_hash).delete()
        return cleaned


def _count_attempt(name_hash: str) -> None:
    """Before the password is checked, so that guesses sent all at once are counted too."""
    with db.transaction():
        db.lock("password attempts")
        PasswordAttempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=WITHIN_MINUTES)).delete()
        if PasswordAttempt.objects.filter(name_hash=name_hash).count() >= MOST_ATTEMPTS:
            raise ValidationError(
                f"Too many wrong passwords for this name. Wait {WITHIN_MINUTES} minutes, "
                "or ask for a sign-in link."
            )
        PasswordAttempt.objects.create(name_hash=name_hash)
