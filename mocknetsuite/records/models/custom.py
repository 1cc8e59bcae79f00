"""Custom record types, lists and fields, which the schema adds to the standard ones."""

from dataclasses import replace

from django.core.validators import RegexValidator
from django.db import models

from mocknetsuite.account.revision import Customization
from mocknetsuite.records import conversion
from mocknetsuite.records.fields import CUSTOM_PREFIXES, LIST_TYPES, Field, FieldType


def id_beginning(*prefixes: str) -> RegexValidator:
    # IDs are spelled out in SQL and URLs, so they are held to these characters.
    return RegexValidator(
        rf"\A({'|'.join(prefixes)})[a-z0-9_]+\Z",
        f"Begin with {' or '.join(prefixes)}, and use only lower-case letters, digits and underscores.",
    )


class CustomRecordType(Customization):
    """A custom record type, or a custom list, whose values are records with only a name.

    An inferred one may also be a standard type that nothing declares.
    """

    scriptid = models.CharField(
        "ID", max_length=40, unique=True, validators=[id_beginning("customrecord", "customlist")]
    )
    name = models.CharField(max_length=100)
    include_name = models.BooleanField("include name field", default=True)
    optimistic_locking = models.BooleanField("enable optimistic locking", default=True)
    inferred = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "custom record type or list"
        verbose_name_plural = "custom record types and lists"

    def __str__(self) -> str:
        return self.name


class CustomField(Customization):
    """Save one through `definitions.declare`, which converts what records hold if its type changes."""

    scriptid = models.CharField(
        "ID",
        max_length=40,
        unique=True,
        validators=[id_beginning(*CUSTOM_PREFIXES)],
    )
    label = models.CharField(max_length=200)
    type = models.CharField(
        max_length=12, choices=[choice for choice in FieldType.choices if choice[0] != FieldType.KEYWORD]
    )
    #: Here and in `applies_to`, a record type that the account does not have is kept, and does nothing.
    source = models.CharField("list/record", max_length=60, blank=True)
    applies_to = models.JSONField(help_text="The record types that have the field.")
    mandatory = models.BooleanField(default=False)
    default = models.TextField(
        "default value", blank=True, help_text="T or F, a number, M/D/YYYY, internal IDs, or text."
    )
    is_parent = models.BooleanField(
        "record is parent", default=False, help_text="The record that it points at gets a recmach sublist."
    )
    #: Nothing declares it: a script used it.
    inferred = models.BooleanField(default=False, editable=False)
    #: Nobody has said what its type is, either.
    guessed = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.label

    @property
    def on_lines(self) -> bool:
        return self.scriptid.startswith("custcol")

    @property
    def is_standard(self) -> bool:
        """An inferred standard field. On a line, it applies to such as `salesorder.item`."""
        return not self.scriptid.startswith(CUSTOM_PREFIXES)

    def as_field(self) -> Field:
        kind = FieldType(self.type)
        source = self.source if kind in LIST_TYPES else ""
        field = Field(self.scriptid, self.label, kind, self.mandatory, source=source, guessed=self.guessed)
        return replace(field, inferred=self.is_standard, default=conversion.converted(field, self.default))
