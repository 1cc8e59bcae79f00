"""Trying a saved search out, without leaving anything in the account."""

from django.db.transaction import set_rollback

from mocknetsuite import db
from mocknetsuite.account import revision
from mocknetsuite.account.roles import SYSTEM
from mocknetsuite.query.search.running import Prepared
from mocknetsuite.records import schema
from mocknetsuite.scripting.searches.saved import Parts


def prepare(parts: Parts) -> tuple[Prepared, list[str]]:
    """The search, and the fields and types that a script's run of it would infer. They may be misspelt."""
    with revision.pinned():
        try:
            with db.transaction():
                revision.hold(alone=True)
                revision.refresh()
                before = _known()
                prepared, inferred = parts.prepared(SYSTEM), sorted(_known() - before)
                set_rollback(True)
        finally:
            revision.refresh()
    return prepared, inferred


def _known() -> set[str]:
    return {*schema.record_types(), *schema.custom_fields()}
