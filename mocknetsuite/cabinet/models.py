"""Folders and files, which are records of the store, and each file's bytes."""

from typing import ClassVar, Self

from django.db import models
from django.db.models.functions import Lower

from mocknetsuite.records.models import Record


class Entry(Record):
    """Something that has a name in a folder."""

    #: The field of its record that holds `folder`.
    folder_field: ClassVar[str]

    name = models.TextField()
    folder = models.BigIntegerField(null=True)

    class Meta:
        abstract = True
        indexes = [models.Index("folder", Lower("name"), name="%(class)s_by_name")]

    @classmethod
    def named(cls, name: str, folder: int | None) -> Self | None:
        # Assumed: names in the File Cabinet match whatever their case.
        here = cls.objects.filter(folder=folder).alias(lowered=Lower("name"))
        found: Self | None = here.filter(lowered=Lower(models.Value(name))).first()
        return found


class Folder(Entry):
    record_type = "folder"
    folder_field = "parent"


class File(Entry):
    record_type = "file"
    folder_field = "folder"

    filetype = models.CharField("type", max_length=20)
    filesize = models.BigIntegerField("size")


class Content(models.Model):
    file = models.OneToOneField(File, models.CASCADE, primary_key=True)
    data = models.BinaryField()
