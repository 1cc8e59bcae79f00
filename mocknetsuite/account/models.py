from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from mocknetsuite.account import setup
from mocknetsuite.account.clock import Clock
from mocknetsuite.account.kept import Kept
from mocknetsuite.account.outbox import Attachment, Email
from mocknetsuite.account.pruned import Pruned
from mocknetsuite.account.revision import Customization, Revision, cached
from mocknetsuite.account.roles import Role
from mocknetsuite.account.trace import Event

__all__ = [
    "Account",
    "Attachment",
    "Clock",
    "Email",
    "Event",
    "Kept",
    "Pruned",
    "Revision",
    "Role",
    "preferences",
]

# Documented: an account has 2 processors, and at most 60 with SuiteCloud Plus licences.
DEFAULT_PROCESSORS, MOST_PROCESSORS = 2, 60
# Documented: RESTlets run 5 at a time on the Standard tier, 15 on Premium and 20 on Enterprise.
DEFAULT_REQUESTS, MOST_REQUESTS = 5, 20


class Account(Customization):
    """The account's settings. There is one row."""

    processors = models.PositiveSmallIntegerField(
        default=DEFAULT_PROCESSORS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_PROCESSORS)],
        help_text="How many jobs run at once: 2 without SuiteCloud Plus, or 5 for each licence.",
    )
    concurrency_limit = models.PositiveSmallIntegerField(
        default=DEFAULT_REQUESTS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_REQUESTS)],
        help_text="How many RESTlet calls run at once: 5 on the Standard tier, 15 on Premium, 20 above that.",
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
    bill_in_advance = models.BooleanField(
        default=False,
        help_text="Let an order be invoiced before it is fulfilled, or billed before its receipt.",
    )

    account_id = models.CharField(
        "account ID",
        max_length=30,
        default="1234567_SB1",
        validators=[RegexValidator(r"^[A-Z0-9_]+\Z", "Use capital letters, digits and underscores.")],
    )
    env_type = models.CharField(
        "environment",
        max_length=10,
        choices=[(each, each.title()) for each in ("SANDBOX", "PRODUCTION", "BETA", "INTERNAL")],
        default="SANDBOX",
        help_text="What runtime.envType says. Nothing leaves this machine, whichever it is.",
    )
    release = models.CharField(
        max_length=6,
        default="2025.2",
        validators=[RegexValidator(r"^\d{4}\.[12]\Z", "Write it as in 2025.2.")],
        help_text="What runtime.version says.",
    )
    company = models.JSONField(
        "company information",
        default=setup.default_company,
        validators=[setup.validate_values],
        help_text="For config.load, by field ID.",
    )
    features = models.JSONField(
        default=setup.default_features,
        validators=[setup.validate_features],
        help_text="For runtime.isFeatureInEffect. This changes what scripts are told, and nothing else.",
    )
    other_preferences = models.JSONField(
        "preferences",
        default=dict,
        blank=True,
        validators=[setup.validate_values],
        help_text='For User.getPreference and config.load, as in {"DEPTSPERLINE": true}.',
    )

    class Meta:
        verbose_name = verbose_name_plural = "account settings"
        permissions = [("operate", "Can operate the sandbox"), ("query", "Can run SuiteQL")]

    def __str__(self) -> str:
        return "Account settings"


@cached
def preferences() -> Account:
    return Account.objects.get()
