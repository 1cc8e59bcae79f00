from functools import cached_property

from django.db import models

from mocknetsuite.account.revision import Customization
from mocknetsuite.records.models.custom import id_beginning
from mocknetsuite.scripting.suiteflow import Definition


class Workflow(Customization):
    scriptid = models.CharField("ID", max_length=60, unique=True, validators=[id_beginning("customworkflow")])
    name = models.CharField(max_length=200)
    record_type = models.CharField(max_length=300, help_text="One, or several with commas between them.")
    released = models.BooleanField(default=True, help_text="A workflow that is not released does nothing.")
    definition = models.JSONField()

    def __str__(self) -> str:
        return self.name

    @property
    def record_types(self) -> list[str]:
        return self.record_type.split(",")

    @cached_property
    def parsed(self) -> Definition:
        return Definition.from_json(self.definition)


class WorkflowInstance(models.Model):
    """Where one record stands in one workflow."""

    workflow = models.ForeignKey(Workflow, models.CASCADE, related_name="instances", db_index=False)
    record_id = models.BigIntegerField()
    state = models.CharField(max_length=60)
    #: The values of the workflow's own fields.
    fields = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["workflow", "record_id"], name="one_instance_per_record")
        ]
