from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from mocknetsuite.account.clock import Clock
from mocknetsuite.account.revision import Customization, Revision, cached
from mocknetsuite.account.roles import Role
from mocknetsuite.account.trace import Event

__all__ = ["Account", "Clock", "Event", "Revision", "Role", "preferences"]

# Documented: an account has 2 processors, and at most 60 with SuiteCloud Plus licences.
DEFAULT_PROCESSORS, MOST_PROCESSORS = 2, 60


class Account(Customization):
    """The account's settings. There is one row."""

    processors = models.PositiveSmallIntegerField(
        default=DEFAULT_PROCESSORS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_PROCESSORS)],
        help_text="How many jobs run at once: 2 without SuiteCloud Plus, or 5 for each licence.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "account settings"

    def __str__(self) -> str:
        return "Account settings"


@cached
def preferences() -> Account:
    return Account.objects.get()
