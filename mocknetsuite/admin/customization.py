"""Pages for the account's settings, roles, custom records and custom fields."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminSelectWidget

from mocknetsuite import db
from mocknetsuite.account.models import Account, Kept, Role, preferences
from mocknetsuite.account.roles import ADMINISTRATOR
from mocknetsuite.admin.acting import OPERATE, button_path, did
from mocknetsuite.admin.base import Pages, ReadOnlyPages
from mocknetsuite.admin.parts import Button, Panel, link, list_url, page_url
from mocknetsuite.records import schema
from mocknetsuite.records.fields import FieldType
from mocknetsuite.records.models import CustomField, CustomRecordType, OtherRecord


class DefinitionPages(Pages):
    """Stored records depend on a definition, so it cannot be deleted, and some of it cannot change."""

    section = "Customization"
    fixed_fields: Sequence[str] = ("scriptid",)
    can_delete = False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Sequence[str]:
        return self.fixed_fields if obj else ()


class CustomRecordTypeForm(forms.ModelForm):
    def clean_scriptid(self) -> str:
        scriptid: str = self.cleaned_data["scriptid"]
        if scriptid in schema.record_types():
            raise forms.ValidationError("The account already has a record type with this ID.")
        return scriptid


@admin.register(CustomRecordType)
class CustomRecordTypePages(DefinitionPages):
    icon = "dataset"
    form = CustomRecordTypeForm
    list_display = ("name", "scriptid", "optimistic_locking", "records")

    def records(self, obj: CustomRecordType) -> str:
        return link(list_url(OtherRecord, of=obj.scriptid), "Records")


class CustomFieldForm(forms.ModelForm):
    applies_to = forms.MultipleChoiceField(widget=UnfoldAdminCheckboxSelectMultipleWidget)
    source = forms.ChoiceField(label="List/Record", required=False, widget=UnfoldAdminSelectWidget)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        types = [(each.id, each.label) for each in schema.record_types().values()]
        self.fields["applies_to"].choices = types  # type: ignore[attr-defined]
        if "source" in self.fields:
            self.fields["source"].choices = [("", ""), ("transaction", "Any transaction"), *types]  # type: ignore[attr-defined]

    def clean(self) -> None:
        super().clean()
        scriptid = self.cleaned_data.get("scriptid", self.instance.scriptid)
        for type_id in self.cleaned_data.get("applies_to", ()) if scriptid else ():
            record_type = schema.record_type(type_id)
            if not scriptid.startswith(record_type.custom_prefixes):
                prefixes = " or ".join(record_type.custom_prefixes)
                self.add_error(
                    "applies_to", f"The ID of a field on {record_type.label} begins with {prefixes}."
                )
        is_select = self.cleaned_data.get("type") == FieldType.SELECT
        if "source" in self.fields and is_select != bool(self.cleaned_data.get("source")):
            self.add_error("source", "A List/Record field needs one, and no other type of field takes one.")


@admin.register(CustomField)
class CustomFieldPages(DefinitionPages):
    icon = "input"
    form = CustomFieldForm
    fields = ("scriptid", "label", "type", "source", "mandatory", "applies_to")
    fixed_fields = ("scriptid", "type", "source")
    list_display = ("label", "scriptid", "type", "source", "record_types", "mandatory")
    search_fields = ("label", "scriptid")

    def record_types(self, obj: CustomField) -> str:
        return ", ".join(obj.applies_to)


@admin.register(Role)
class RolePages(ReadOnlyPages):
    section = "Setup"
    icon = "shield_person"
    list_display = ("name", "scriptid", "internalid")

    def facts(self, obj: Role) -> dict[str, Any]:
        return {"ID": obj.scriptid, "Internal ID": obj.pk}

    def panels(self, request: HttpRequest, obj: Role) -> list[Panel]:
        rows = [[name, obj.level(name).name.title()] for name in sorted(obj.permissions)]
        return [
            Panel(
                "Permissions", ["Permission", "Level"], rows, "All." if obj.pk == ADMINISTRATOR else "None."
            )
        ]


class AccountForm(forms.ModelForm):
    def clean_other_preferences(self) -> Any:
        # A form reads an empty object as no value at all.
        return self.cleaned_data["other_preferences"] or {}


@admin.register(Account)
class AccountSettingsPages(Pages):
    form = AccountForm
    section = "Setup"
    icon = "settings"

    can_add = can_delete = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(page_url(Account, preferences().pk))

    def get_urls(self) -> list[URLPattern]:
        return [button_path("empty-caches/", "empty_caches", OPERATE, _empty_caches), *super().get_urls()]

    def buttons(self, request: HttpRequest, obj: Account) -> list[Button]:
        return (
            [Button("Empty caches", reverse("admin:empty_caches"))] if request.user.has_perm(OPERATE) else []
        )


def _empty_caches(request: HttpRequest) -> None:
    with db.transaction():
        Kept.objects.all().delete()
    did(request, "Emptied the scripts' caches and session values.")
