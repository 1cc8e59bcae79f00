"""The Celery app. `suitelab serve`, `worker` and `beat` run it."""

from celery import Celery

app = Celery("suitelab", include=["orchestrator.drivers.live.tasks", "orchestrator.upkeep.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Threads other than the one that made the app look for the default.
app.set_default()
