"""The outbox. Email is kept here, and never leaves the machine."""

from django.db import models


class Email(models.Model):
    at = models.DateTimeField("sent")
    author = models.TextField("from")
    recipients = models.JSONField("to")
    cc = models.JSONField(default=list)
    bcc = models.JSONField(default=list)
    subject = models.TextField()
    body = models.TextField()
    script = models.CharField(max_length=100, blank=True)
    task = models.BigIntegerField(null=True, db_index=True)
    unhandled_error = models.BooleanField(default=False, help_text="Sent by NetSuite, and not by the script.")

    def __str__(self) -> str:
        return self.subject
