"""Django's and django-celery-beat's own pages, registered again so that Unfold styles them."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django_celery_beat import admin as beat_admin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from mocknetsuite.admin.base import Pages

admin.site.unregister([User, Group])
admin.site.unregister(
    [model for model in admin.site._registry if model._meta.app_label == "django_celery_beat"]
)


@admin.register(User)
class UserPages(UserAdmin, Pages):
    section = "Setup"
    icon = "person"
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm


@admin.register(Group)
class GroupPages(GroupAdmin, Pages):
    section = "Setup"
    icon = "group"


@admin.register(beat_admin.PeriodicTask)
class PeriodicTaskPages(Pages):
    """Beat has one periodic task, the tick. Schedules are on deployments."""

    section = "Setup"
    icon = "schedule"
    can_add = can_delete = False
    list_display = ("name", "interval", "enabled")
    fields = ("name", "task", "interval", "enabled")
    readonly_fields = ("name", "task", "interval")
