from django.db import models


class Attachment(models.Model):
    """A file that is attached to a record. No internal ID is given out twice, so it may outlive either."""

    file_id = models.BigIntegerField()
    record_type = models.CharField(max_length=60)
    record_id = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["record_id", "record_type", "file_id"], name="attached_once")
        ]
