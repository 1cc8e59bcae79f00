"""Credentials, all of which are in this app. Only hashes are kept, so the database alone lets nobody in."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone


class AccessToken(models.Model):
    """Lets a program call RESTlets and Suitelets as its user."""

    name = models.CharField(max_length=100, help_text="What it is for.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField("created", default=timezone.now, help_text="In real time.")

    def __str__(self) -> str:
        return self.name


class FrameKey(models.Model):
    """Lets a Suitelet's page call Suitelets, and nothing else, until its user signs out."""

    key_hash = models.CharField(max_length=64, primary_key=True)
    session = models.ForeignKey(Session, models.CASCADE)
