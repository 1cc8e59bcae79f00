"""The rules that answer calls, and the calls that were made."""

import re
from fnmatch import fnmatchcase
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from mocknetsuite import db
from mocknetsuite.cabinet import folders

LONGEST_DELAY = 3_600
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD")
OPERATIONS = (
    *("createConnection", "upload", "download", "list", "move"),
    *("removeFile", "makeDirectory", "removeDirectory"),
)
# Reported: the errors with which an HTTP call fails when it gets no answer.
HTTP_ERRORS = {
    "SSS_REQUEST_TIME_EXCEEDED": "The host you are trying to connect to has exceeded the time allowed.",
    "SSS_CONNECTION_TIME_OUT": "The host you are trying to connect to is not responding.",
    "SSS_CONNECTION_CLOSED": "The connection was closed by the host.",
    "SSS_UNKNOWN_HOST": "The host you requested is unknown or cannot be found.",
    "SSS_INVALID_HOST_CERT": "An untrusted, unsupported, or invalid certificate was found for this host.",
}
# Reported: the errors with which a server can fail an SFTP call.
SFTP_ERRORS = {
    "FTP_UNKNOWN_HOST": "The host could not be found.",
    "FTP_CONNECT_TIMEOUT_EXCEEDED": "The connection was not made in the time allowed.",
    "FTP_CANNOT_ESTABLISH_CONNECTION": "The server refused the user name or the password.",
    "FTP_INCORRECT_HOST_KEY": "The host key is not the server's.",
    "FTP_TRANSFER_TIMEOUT_EXCEEDED": "The transfer took longer than the time allowed.",
    "FTP_PERMISSION_DENIED": "The server denied access.",
    "CONNECTION_RESET": "The connection was reset.",
    "CONNECTION_CLOSED_BY_HOST": "The connection was closed by the host.",
}


def fits(pattern: str, text: str) -> bool:
    """`*` stands for anything, and every other character for itself."""
    return fnmatchcase(text, re.sub(r"[?[]", r"[\g<0>]", pattern))


def _choice(*values: str, help_text: str) -> Any:
    choices = [(value, value) for value in values]
    return models.CharField(max_length=40, blank=True, choices=choices, help_text=help_text)


def _check_headers(headers: object) -> None:
    if not isinstance(headers, dict) or not all(
        isinstance(value, str) and not db.UNSTORABLE.search(name + value) for name, value in headers.items()
    ):
        raise ValidationError("Give each header's name, and its value as text.")


def _check_folder(path: str) -> None:
    if not folders.split(path):
        raise ValidationError("Name a folder, such as /SFTP/bank.")


class Rule(models.Model):
    position = models.SmallIntegerField(
        default=0, help_text="Of the rules that fit a call, the lowest answers."
    )
    delay = models.FloatField(
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(LONGEST_DELAY)],
        help_text="Seconds that the answer takes. Past NetSuite's limit, the call times out.",
    )
    times = models.PositiveIntegerField(
        null=True, blank=True, help_text="Answer only this many calls, and leave later ones to the next rule."
    )
    answered = models.PositiveIntegerField(default=0, editable=False)
    from_file = models.BooleanField("from a file", default=False, editable=False)

    class Meta:
        abstract = True
        ordering = ("-from_file", "position", "pk")

    def claim(self) -> bool:
        """Count one more answer, if it has one left. Of two calls at once, only one gets the last."""
        left = models.Q(times=None) | models.Q(answered__lt=models.F("times"))
        return bool(
            type(self)._default_manager.filter(left, pk=self.pk).update(answered=models.F("answered") + 1)
        )


class HttpRule(Rule):
    method = _choice(*METHODS, help_text="Leave it empty for any.")
    url = models.CharField(
        "URL",
        max_length=2_000,
        validators=[RegexValidator(r"^(https?://|\*)", "Begin it with https://, http:// or *.")],
        help_text="A * stands for anything. Without a query string, it fits a URL with any.",
    )
    body_contains = models.CharField(
        "request contains", max_length=300, blank=True, help_text="Text that the request's body must hold."
    )
    status = models.SmallIntegerField(
        default=200, validators=[MinValueValidator(100), MaxValueValidator(599)]
    )
    headers = models.JSONField(
        null=True, blank=True, validators=[_check_headers], help_text='Such as {"Retry-After": "30"}.'
    )
    body = models.TextField(blank=True)
    error = _choice(*HTTP_ERRORS, help_text="Fail with this, in place of the reply.")

    class Meta(Rule.Meta):
        verbose_name = "HTTP rule"

    def __str__(self) -> str:
        return f"{self.method} {self.url}".strip()

    def fits(self, method: str, url: str, body: str) -> bool:
        at_url = fits(self.url, url) or fits(self.url, url.partition("?")[0])
        return at_url and self.method in ("", method) and self.body_contains in body


class SftpRule(Rule):
    host = models.CharField(max_length=300, help_text="The connection's url. A * stands for anything.")
    operation = _choice(*OPERATIONS, help_text="Leave it empty for any.")
    folder = models.CharField(
        max_length=300,
        blank=True,
        validators=[_check_folder],
        help_text="Where in the File Cabinet the server's files are. By default, /SFTP/ and the host.",
    )
    make_directories = models.BooleanField(
        default=False, help_text="Make each directory that a script expects, and do not fail for want of it."
    )
    error = _choice(*SFTP_ERRORS, help_text="Fail with this, and do nothing.")

    class Meta(Rule.Meta):
        verbose_name = "SFTP rule"

    def __str__(self) -> str:
        return f"{self.operation} {self.host}".strip()

    def fits(self, operation: str, host: str) -> bool:
        return fits(self.host.lower(), host.lower()) and self.operation in ("", operation)

    def root(self, host: str) -> list[str]:
        return folders.split(self.folder) or ["SFTP", host.lower()]


class Call(models.Model):
    """What a script sent and got, with its credentials masked."""

    at = models.DateTimeField("made")
    method = models.CharField(max_length=20, help_text="An HTTP method or an SFTP operation.")
    url = models.TextField("URL")
    headers = models.JSONField(default=dict)
    body = models.TextField(blank=True)
    rule = models.TextField(blank=True)
    status = models.SmallIntegerField(null=True)
    reply = models.TextField(blank=True)
    error = models.CharField(max_length=100, blank=True)
    seconds = models.FloatField(default=0, help_text="How long the rule kept the script waiting.")
    script = models.CharField(max_length=100, blank=True)
    task = models.BigIntegerField(null=True, db_index=True)

    class Meta:
        verbose_name = "outgoing call"

    def __str__(self) -> str:
        return f"{self.method} {self.url}"
