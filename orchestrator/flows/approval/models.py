from django.db import models


class BulkApproval(models.Model):
    """One use of the bulk approval tool."""

    started_at = models.DateTimeField("started")
    started_by = models.TextField()

    def __str__(self) -> str:
        return f"Bulk approval {self.pk}"


class Selection(models.Model):
    """A report that was given to the tool, and what the tool believes became of it."""

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        COUNTED = "counted"
        SKIPPED = "skipped"

    bulk = models.ForeignKey(BulkApproval, models.CASCADE, related_name="selections")
    report = models.BigIntegerField()
    lane = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=7, choices=Outcome, default=Outcome.WAITING)
