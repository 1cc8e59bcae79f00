"""The live driver: Celery workers run the jobs, beat ticks, and the clock follows real time."""
