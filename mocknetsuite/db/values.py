"""Moments and text, as both databases hold them."""

import re
from datetime import UTC, datetime
from functools import lru_cache

# PostgreSQL refuses NUL, and no database can encode half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def timestamp(moment: datetime) -> str:
    """A moment as both databases take it, and as Django's ORM writes it to SQLite."""
    return _spelled(moment.astimezone(UTC))


@lru_cache(maxsize=8)
def _spelled(utc: datetime) -> str:
    return utc.isoformat(" ").removesuffix("+00:00")


def moment(stored: object) -> datetime:
    """The inverse of `timestamp`, for whatever either database's cursor returns."""
    value = stored if isinstance(stored, datetime) else datetime.fromisoformat(str(stored))
    return value if value.tzinfo else datetime.combine(value, value.time(), UTC)


def storable(text: str) -> str:
    """Text for a log or the trace, which must never fail for what it holds."""
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
