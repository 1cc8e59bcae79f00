from django.core.serializers.json import DjangoJSONEncoder
from django.db import models


class Loaded(models.Model):
    """A row that came from a project, and what the project then said. People may have changed it since."""

    #: The label of the row's model.
    kind = models.CharField(max_length=60)
    #: What the project calls it, which stays when a person corrects the row's ID.
    name = models.CharField(max_length=400)
    row_id = models.BigIntegerField()
    values = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "name"], name="one_loaded_row_per_name")]

    @classmethod
    def of(cls, row: models.Model) -> "models.QuerySet[Loaded]":
        return cls.objects.filter(kind=row._meta.label_lower, row_id=row.pk)
