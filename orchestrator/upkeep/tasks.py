"""The Celery task that beat sends every hour."""

import logging

from celery import shared_task
from django.conf import settings
from django.db import connection

from orchestrator.upkeep import outages, pruning

logger = logging.getLogger(__name__)


@shared_task(name="suitelab.prune")
def prune() -> None:
    try:
        pruning.count_hour()
        if settings.KEEP_DAYS:
            pruning.prune(settings.KEEP_DAYS)
    except outages.OUTAGES as error:
        logger.warning("Pruning is put off for an hour. %s", outages.explained(error))
        connection.close()
