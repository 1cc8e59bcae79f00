from django.db import models


class SystemNote(models.Model):
    """Who changed what on a record. Only the store writes them, and nothing edits them."""

    class Type(models.TextChoices):
        CREATE = "Create"
        SET = "Set"
        CHANGE = "Change"
        UNSET = "Unset"

    class Context(models.TextChoices):
        USER_INTERFACE = "USERINTERFACE", "UI"
        USER_EVENT = "USEREVENT", "User Event"
        WORKFLOW = "WORKFLOW"
        SUITELET = "SUITELET"
        RESTLET = "RESTLET", "RESTlet"
        SCHEDULED = "SCHEDULED", "Scheduled Script"
        MAP_REDUCE = "MAPREDUCE", "Map/Reduce"

    record_type = models.CharField(max_length=60)
    record_id = models.BigIntegerField()
    version = models.IntegerField(help_text="The record's version after the save.")
    date = models.DateTimeField()
    user = models.BigIntegerField()
    name = models.TextField("set by")
    role = models.IntegerField()
    context = models.CharField(max_length=20, choices=Context)
    task = models.BigIntegerField(null=True)
    type = models.CharField(max_length=6, choices=Type)
    field = models.CharField(max_length=60, null=True)
    oldvalue = models.TextField("old value", null=True)
    newvalue = models.TextField("new value", null=True)

    class Meta:
        indexes = [
            models.Index(fields=["record_id", "record_type"], name="note_by_record"),
            models.Index(fields=["task"], name="note_by_task"),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.field or self.record_type}"
