from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a worker, or beat, was last heard from, in real time."""

    class Kind(models.TextChoices):
        WORKER = "worker"
        BEAT = "beat"

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=200, unique=True)
    seen_at = models.DateTimeField()

    @staticmethod
    def beat(kind: Kind, name: str) -> None:
        Heartbeat.objects.bulk_create(
            [Heartbeat(kind=kind, name=name, seen_at=timezone.now())],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["seen_at"],
        )

    @staticmethod
    def alive(kind: Kind) -> int:
        recently = timezone.now() - timedelta(seconds=settings.LEASE_SECONDS / 2)
        return Heartbeat.objects.filter(kind=kind, seen_at__gt=recently).count()


class ServedHour(models.Model):
    """What the sandbox clock read after an hour of being served. History's age is counted in these."""

    #: Held by each of pruning's transactions, and by whatever must not meet one.
    LOCK = "pruning"

    ended_at = models.DateTimeField(help_text="In real time.")
    reading = models.DateTimeField()
