"""Whether the broker answers."""

from urllib.parse import urlsplit

from django.conf import settings

from mocknetsuite.errors import InputError


def require() -> None:
    if not settings.REDIS_URL:
        return
    # Imported here, so that only a sandbox with Redis pays for loading it.
    from kombu import Connection

    try:
        with Connection(
            settings.REDIS_URL, transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS
        ) as connection:
            connection.ensure_connection(max_retries=0)  # which pings
    except Exception as error:  # kombu passes on whatever redis-py, ssl or its reading of the URL raises
        where = urlsplit(settings.REDIS_URL).netloc.rpartition("@")[2]
        raise InputError(f"The broker at {where} (SUITELAB_REDIS_URL) cannot be used: {error}") from None
