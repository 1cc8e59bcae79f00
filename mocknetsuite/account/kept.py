"""Text that scripts keep between calls, in a cache or a user's session. Every worker sees the same."""

import hashlib
import json
from datetime import timedelta

from django.db import models

from mocknetsuite import world

#: Whose it is, and then its name.
Key = tuple[str | int | None, ...]


class Kept(models.Model):
    # A hash, since a cache's key can be longer than PostgreSQL will index.
    digest = models.CharField(max_length=64, primary_key=True)
    value = models.TextField(help_text="As JSON, which any database can hold.")
    expires = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()


def get(key: Key) -> str | None:
    found = Kept.objects.filter(pk=_digest(key)).exclude(expires__lte=world.now()).first()
    return json.loads(found.value) if found else None


def put(key: Key, value: str, lifetime: timedelta | None = None) -> None:
    kept = Kept(_digest(key), json.dumps(value), world.now() + lifetime if lifetime else None)
    Kept.objects.bulk_create(
        [kept], update_conflicts=True, unique_fields=["digest"], update_fields=["value", "expires"]
    )


def remove(key: Key) -> None:
    Kept.objects.filter(pk=_digest(key)).delete()


def _digest(key: Key) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
