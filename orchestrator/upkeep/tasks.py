"""The Celery task that beat sends every hour."""

from celery import shared_task
from django.conf import settings

from orchestrator.drivers.live.outlasting import skipped_on_failure
from orchestrator.rehearsal import borrowing
from orchestrator.rehearsal.models import Borrowed
from orchestrator.upkeep import pruning


@shared_task(name="suitelab.prune")
def prune() -> None:
    with skipped_on_failure():
        pruning.count_hour()
        # A live rehearsal that was killed would hold pruning off for good.
        if Borrowed.objects.exists():
            borrowing.clean_up_after_crash()
        if settings.KEEP_DAYS:
            pruning.prune(settings.KEEP_DAYS)
