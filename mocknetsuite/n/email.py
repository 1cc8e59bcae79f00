"""N/email. Nothing is sent: each message goes into the outbox."""

from collections.abc import Sequence
from typing import Any

from mocknetsuite import db, world
from mocknetsuite.account.models import Email
from mocknetsuite.errors import NotSimulated, SuiteScriptError, missing_argument
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import Entity
from mocknetsuite.records.store import INTERNAL_ID
from mocknetsuite.scripting import latency
from mocknetsuite.scripting.steps import api, step

# Documented: email.send costs 20 units, and takes 10 recipients across to, cc and bcc.
SEND_UNITS, MOST_RECIPIENTS = 20, 10

#: Addresses or entities' internal IDs.
Recipients = int | str | Sequence[int | str] | None

_ADDRESS = Field("email", "Email", FieldType.EMAIL)


@api
def send(
    author: int | str,
    recipients: Recipients,
    subject: str,
    body: str,
    *,
    cc: Recipients = None,
    bcc: Recipients = None,
    attachments: Any = None,
) -> None:
    for argument, value in {
        "author": author,
        "recipients": recipients,
        "subject": subject,
        "body": body,
    }.items():
        if not value:
            raise missing_argument("email.send", argument)
    if attachments:
        raise NotSimulated("email attachments")
    with step("email.send", units=SEND_UNITS, seconds=latency.EMAIL, writes=True) as event:
        # Documented: an email's author must be an employee, and each recipient must have a valid address.
        employee = Entity.objects.filter(type="employee", pk=INTERNAL_ID.clean(author)).first()
        if employee is None:
            raise SuiteScriptError(
                "SSS_AUTHOR_MUST_BE_EMPLOYEE", "The author of an email must be an employee."
            )
        to, copied, blind = _addresses(recipients, "TO"), _addresses(cc, "CC"), _addresses(bcc, "BCC")
        if len(to + copied + blind) > MOST_RECIPIENTS:
            raise SuiteScriptError(
                "SSS_MAXIMUM_NUMBER_RECIPIENTS_EXCEEDED", f"An email may have {MOST_RECIPIENTS} recipients."
            )
        event.detail = db.storable(str(subject))
        Email.objects.create(
            at=world.now(),
            author=employee.title,
            recipients=to,
            cc=copied,
            bcc=blind,
            subject=event.detail,
            body=db.storable(str(body)),
            script=event.script,
            task=event.task,
        )


def _addresses(given: Recipients, header: str) -> list[str]:
    listed = (
        given.split(",") if isinstance(given, str) else [given] if isinstance(given, int) else given or ()
    )
    return [_address(str(each).strip(), header) for each in listed]


def _address(recipient: str, header: str) -> str:
    try:
        if recipient.isdecimal():
            entity = Entity.objects.filter(pk=INTERNAL_ID.clean(recipient)).first()
            address = entity and entity.data.get("email")
        else:
            address = _ADDRESS.clean(recipient)
    except SuiteScriptError:
        address = None
    if not address:
        raise SuiteScriptError(f"SSS_INVALID_{header}_EMAIL", f"{recipient!r} has no valid email address.")
    return str(address)
