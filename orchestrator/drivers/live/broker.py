"""Whether the broker answers."""

from urllib.parse import urlsplit

from django.conf import settings

from mocknetsuite.errors import InputError

# Real seconds, for a connection and again for an answer.
PATIENCE = 3


def require() -> None:
    if not settings.REDIS_URL:
        return
    # Imported here, so that only a sandbox with Redis pays for loading it.
    from kombu import Connection

    waits = {"socket_connect_timeout": PATIENCE, "socket_timeout": PATIENCE}
    try:
        with Connection(settings.REDIS_URL, transport_options=waits) as connection:
            connection.channel()  # which pings
    except Exception as error:  # kombu passes on whatever redis-py, ssl or its reading of the URL raises
        where = urlsplit(settings.REDIS_URL).netloc.rpartition("@")[2]
        raise InputError(f"The broker at {where} (SUITELAB_REDIS_URL) cannot be used: {error}") from None
