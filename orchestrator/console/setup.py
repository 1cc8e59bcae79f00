"""Pages for people, for what they did, and for beat. The stock ones are replaced, so Unfold styles them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django_celery_beat import admin as beat_admin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from mocknetsuite.admin.base import Pages
from mocknetsuite.admin.history import HistoryPages
from mocknetsuite.admin.parts import link, wrapped
from orchestrator.console.models import Action

admin.site.unregister([User, Group])
admin.site.unregister(
    [model for model in admin.site._registry if model._meta.app_label == "django_celery_beat"]
)


@admin.register(User)
class UserPages(UserAdmin, Pages):
    section = "Setup"
    icon = "person"
    # Deleting a login would delete the record of what it did. Clearing Active retires it.
    can_delete = False
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ("username", "in_groups", "is_active", "last_login")
    list_filter = ("groups", "is_active")
    filter_horizontal = ()
    fieldsets = ((None, {"fields": ("username", "password", "groups", "is_active")}),)
    add_fieldsets = ((None, {"fields": ("username", "groups", "usable_password", "password1", "password2")}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.prefetch_related("groups")

    def formfield_for_manytomany(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return forms.ModelMultipleChoiceField(
            Group.objects.order_by("pk"),
            required=False,
            widget=UnfoldAdminCheckboxSelectMultipleWidget,
            help_text="A viewer looks, an operator also edits and steers, and an administrator does all.",
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True  # every page here is an admin page
        super().save_model(request, obj, form, change)

    @admin.display(description="Groups")
    def in_groups(self, obj: User) -> str:
        return "Everything, as a superuser" if obj.is_superuser else ", ".join(map(str, obj.groups.all()))


@admin.register(Action)
class ActionPages(HistoryPages):
    icon = "person_search"
    heading = "Who did what"
    list_display = ("real_time", "user", "what", "to")
    list_filter = ("user",)
    list_select_related = ("user", "content_type")
    search_fields = ("change_message", "object_repr")

    def real_time(self, obj: Action) -> Any:
        return obj.action_time

    def what(self, obj: Action) -> str:
        return wrapped(obj.get_change_message() or obj.get_action_flag_display())

    def to(self, obj: Action) -> str:
        url = None if obj.is_deletion() else obj.get_admin_url()
        return link(url, obj.object_repr) if url else obj.object_repr


@admin.register(beat_admin.PeriodicTask)
class PeriodicTaskPages(Pages):
    """Beat has two periodic tasks, the tick and pruning. Schedules are on deployments."""

    section = "Setup"
    icon = "schedule"
    can_add = can_delete = False
    list_display = ("name", "interval", "enabled")
    fields = ("name", "task", "interval", "enabled")
    readonly_fields = ("name", "task", "interval")
