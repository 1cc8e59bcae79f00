"""A thread's hold on a job or an actor."""

from django.db import connection

from mocknetsuite import db, world
from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import Interrupted
from mocknetsuite.scripting.session import Session, Supervisor
from orchestrator.engine.models import Actor, Job


class Lease(Supervisor):
    def __init__(self, work: Job | Actor) -> None:
        self.work = work
        # The row lock lasts until the commit, so the work cannot be taken away in between.
        lock = " FOR SHARE" if connection.features.has_select_for_update else ""
        self._held = f"SELECT 1 FROM {db.table(type(work))} WHERE id = %s AND lease = %s{lock}"

    def before_commit(self) -> None:
        if not db.fetch(self._held, [self.work.pk, self.work.lease]):
            raise Interrupted


def session_for(work: Job | Actor, identity: Identity) -> Session:
    random = world.current().random(f"{work._meta.model_name} {work.pk} {work.lease}")
    return Session(str(work), identity, random, Lease(work))
