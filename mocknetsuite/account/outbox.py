"""The outbox. Email is kept here, and never leaves the machine."""

from django.db import models


class Email(models.Model):
    at = models.DateTimeField("sent")
    author = models.TextField("from")
    recipients = models.JSONField("to")
    cc = models.JSONField(default=list)
    bcc = models.JSONField(default=list)
    reply_to = models.TextField(blank=True, default="")
    subject = models.TextField()
    body = models.TextField()
    related = models.JSONField(default=list, help_text="Records, each as its type and internal ID.")
    internal_only = models.BooleanField(default=False)
    script = models.CharField(max_length=100, blank=True)
    task = models.BigIntegerField(null=True, db_index=True)
    unhandled_error = models.BooleanField(default=False, help_text="Sent by NetSuite, and not by the script.")

    def __str__(self) -> str:
        return self.subject


class Attachment(models.Model):
    email = models.ForeignKey(Email, models.CASCADE, related_name="attachments")
    name = models.TextField()
    content = models.BinaryField()
