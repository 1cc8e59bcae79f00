"""The two worlds that run the engine: live on Celery, and simulated in virtual time."""
