"""A thread's hold on a job or an actor."""

from datetime import timedelta

from mocknetsuite import db, world
from mocknetsuite.account.roles import Identity
from mocknetsuite.account.trace import Step
from mocknetsuite.errors import Interrupted
from mocknetsuite.scripting.session import Session, Supervisor
from orchestrator.engine import faults
from orchestrator.engine.models import Actor, Fault, Job

# Long enough to be worth a live clock's jumping over.
LONG_REST = timedelta(minutes=1)


class Meddler:
    """Has a say in every step of a simulation's jobs and actors. This one changes nothing."""

    #: Gives the jitter another seed.
    jitter = 0

    def meddle(self, moment: Fault.Moment, step: Step, work: Job | Actor) -> float:
        """Return how many seconds to stall for, or raise."""
        return 0


class Lease(Supervisor):
    def __init__(self, work: Job | Actor, meddler: Meddler) -> None:
        self.work = work
        self._meddler = meddler
        # The row lock lasts until the commit, so the work cannot be taken away in between.
        lock = " FOR SHARE" if db.database().features.has_select_for_update else ""
        self._held = (
            f"SELECT {faults.ANY_ARMED} FROM {db.table(type(work))} WHERE id = %s AND lease = %s{lock}"
        )
        # As of the last commit, which is recent enough: one follows every wait.
        self._any_armed = True
        self._outage: BaseException | None = None

    def before_step(self, step: Step) -> float:
        return self._strike(Fault.Moment.BEFORE, step)

    def after_step(self, step: Step) -> float:
        return self._strike(Fault.Moment.AFTER, step)

    def resting(self, seconds: float) -> None:
        if (rest := timedelta(seconds=seconds)) >= LONG_REST:
            with db.transaction():
                own = type(self.work).objects.filter(pk=self.work.pk, lease=self.work.lease)
                own.update(resting_until=world.now() + rest)

    def cut_off(self, outage: BaseException) -> None:
        self._outage = outage

    def before_commit(self) -> None:
        # As in a restart, neither a script's `except` nor its `finally` saves anything more.
        if self._outage:
            raise self._outage
        if not (held := db.fetch(self._held, [self.work.pk, self.work.lease])):
            raise Interrupted
        self._any_armed = held[0][0]

    def _strike(self, moment: Fault.Moment, step: Step) -> float:
        stall = faults.strike(moment, step, self.work) if self._any_armed else 0
        return stall + self._meddler.meddle(moment, step, self.work)


def session_for(work: Job | Actor, identity: Identity, meddler: Meddler) -> Session:
    stream = f"{work._meta.model_name} {work.pk} {work.lease}"
    random = world.current().random(f"{stream} {meddler.jitter}" if meddler.jitter else stream)
    return Session(str(work), identity, random, Lease(work, meddler))
