"""Who acts, and what they may do."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from django.db import models

from mocknetsuite.account.revision import Customization, cached
from mocknetsuite.errors import SuiteScriptError

# Assumed: the System user has internal ID -4 and holds role 3, Administrator.
SYSTEM_USER, ADMINISTRATOR = -4, 3
# Assumed: custom roles are numbered from 1001.
LAST_STANDARD_ROLE = 1000


class Level(IntEnum):
    NONE = 0
    VIEW = 1
    CREATE = 2
    EDIT = 3
    FULL = 4


class Role(Customization):
    internalid = models.IntegerField("internal ID", primary_key=True)
    scriptid = models.CharField("ID", max_length=40, unique=True)
    name = models.CharField(max_length=100)
    permissions = models.JSONField(default=dict, blank=True, help_text="Levels from 0 to 4, by permission.")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None:
            self.pk = max([LAST_STANDARD_ROLE, *Role.objects.values_list("pk", flat=True)]) + 1
        super().save(*args, **kwargs)

    def level(self, permission: str) -> Level:
        return Level.FULL if self.pk == ADMINISTRATOR else Level(self.permissions.get(permission, 0))

    def require(self, permission: str, level: Level) -> None:
        # Reported: a role without a permission gets INSUFFICIENT_PERMISSION, which names it.
        if self.level(permission) < level:
            raise SuiteScriptError(
                "INSUFFICIENT_PERMISSION",
                f"Permission Violation: You need the '{permission}' permission to access this page. "
                "Please contact your account administrator.",
            )


@cached
def _roles() -> dict[int, Role]:
    return Role.objects.in_bulk()


@dataclass(frozen=True)
class Identity:
    """A user in a role, and the way by which they reached the account."""

    user: int = SYSTEM_USER
    name: str = "-System-"
    role_id: int = ADMINISTRATOR
    context: str = "USERINTERFACE"
    task: int | None = None
    #: No role says this: it is whether the person's group lets them change scripts.
    may_change_code: bool = True

    @property
    def role(self) -> Role:
        return _roles()[self.role_id]


SYSTEM = Identity()
