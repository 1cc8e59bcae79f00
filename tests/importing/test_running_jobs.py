"""On SQLite no lease can be renewed while an import writes."""

from django.utils import timezone

from orchestrator.drivers.live import leases
from orchestrator.engine import pool
from orchestrator.engine.models import Job
from tests.support import scheduled, submit


def test_a_lapsed_lease_restarts_a_job_only_if_this_worker_no_longer_runs_it(account):
    submit(scheduled(lambda context: None))
    job = pool.claim(worker="this", lease_expires=timezone.now())

    with leases.holding(job):
        leases.recover()
    assert Job.objects.get().status == pool.PROCESSING

    leases.recover()
    assert Job.objects.get(pk=job.pk).status != pool.PROCESSING
