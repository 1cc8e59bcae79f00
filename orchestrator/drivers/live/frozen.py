"""A frozen process must not keep PostgreSQL's locks from the others."""

from django.conf import settings

from mocknetsuite import db

# The server's own timeout ends a session that idles in a transaction. It misses one whose client stopped
# halfway through sending statements or reading rows, which counts as active.
_DISCONNECT = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE usename = current_user AND state = 'active' AND wait_event_type = 'Client'
    AND state_change < now() - make_interval(secs => %s) AND pid IN (
        SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'
    )"""


def disconnect() -> None:
    if db.database().vendor == "postgresql":
        db.fetch(_DISCONNECT, [settings.LEASE_SECONDS])
