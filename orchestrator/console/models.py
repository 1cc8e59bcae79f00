from django.conf import settings
from django.db import models


class SignInLink(models.Model):
    """An unused sign-in link. Only a hash is kept, so the database alone lets nobody in."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    expires_at = models.DateTimeField(help_text="In real time.")
