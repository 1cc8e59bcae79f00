from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from mocknetsuite.account.clock import Clock
from mocknetsuite.account.outbox import Email
from mocknetsuite.account.revision import Customization, Revision, cached
from mocknetsuite.account.roles import Role
from mocknetsuite.account.trace import Event

__all__ = ["Account", "Clock", "Email", "Event", "Revision", "Role", "preferences"]

# Documented: an account has 2 processors, and at most 60 with SuiteCloud Plus licences.
DEFAULT_PROCESSORS, MOST_PROCESSORS = 2, 60


class Account(Customization):
    """The account's settings. There is one row."""

    processors = models.PositiveSmallIntegerField(
        default=DEFAULT_PROCESSORS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_PROCESSORS)],
        help_text="How many jobs run at once: 2 without SuiteCloud Plus, or 5 for each licence.",
    )
    abandon_stage_on_limit = models.BooleanField(
        "abandon a stage at a limit",
        default=False,
        help_text="When a map or reduce call passes a limit, leave the stage's other keys pending.",
    )
    drop_map_only_output = models.BooleanField(
        "drop map-only output",
        default=False,
        help_text="Give summarize nothing that map wrote when there is no reduce, as some accounts report.",
    )
    shuffle_pairs = models.BooleanField(
        default=False, help_text="Hand out map and reduce keys in a seeded random order, as none is promised."
    )
    defer_own_submit = models.BooleanField(
        "hold a Map/Reduce's submit of itself",
        default=False,
        help_text="Run it again when it ends, as Oracle documents. Practitioners report an error instead.",
    )
    post_to_next_open_period = models.BooleanField(
        default=False, help_text="Move a new transaction dated in a closed period, and do not refuse it."
    )

    class Meta:
        verbose_name = verbose_name_plural = "account settings"
        permissions = [("operate", "Can operate the sandbox"), ("query", "Can run SuiteQL")]

    def __str__(self) -> str:
        return "Account settings"


@cached
def preferences() -> Account:
    return Account.objects.get()
