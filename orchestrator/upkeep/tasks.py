"""The Celery task that beat sends every hour."""

from celery import shared_task
from django.conf import settings

from orchestrator.drivers.live.outlasting import skipped_on_failure
from orchestrator.upkeep import pruning


@shared_task(name="suitelab.prune")
def prune() -> None:
    with skipped_on_failure():
        pruning.count_hour()
        if settings.KEEP_DAYS:
            pruning.prune(settings.KEEP_DAYS)
