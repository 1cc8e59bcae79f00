"""How far the account's history has been pruned, so that a page can say so."""

from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.formats import localize


class Pruned(models.Model):
    """There is one row, or none while the history is whole."""

    before = models.DateTimeField()


def before() -> datetime | None:
    return Pruned.objects.values_list("before", flat=True).first()


def note() -> str:
    moment = before()
    return f"History from before {localize(timezone.localtime(moment))} was pruned." if moment else ""
