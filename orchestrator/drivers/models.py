from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from mocknetsuite import db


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
        # One statement outside a transaction, so that a frozen process never holds the row.
        insert = db.insert_sql(Heartbeat, ["kind", "name", "seen_at"])
        db.execute(
            f"{insert} ON CONFLICT (name) DO UPDATE SET seen_at = excluded.seen_at",
            [kind.value, name, db.timestamp(timezone.now())],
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
