import pytest

from mocknetsuite.account.models import Email, Event
from mocknetsuite.n import email, error
from mocknetsuite.records import store
from mocknetsuite.scripting.files import File
from tests.support import refused, run, scheduled, vendor


@pytest.fixture
def author(account):
    return store.create("employee", {"entityid": "Sender"})


def test_an_email_lands_in_the_outbox(account, author):
    vendor_id = vendor(email="ap@example.com")

    task = run(
        account,
        scheduled(
            lambda context: email.send(
                author, [vendor_id, "b@example.com"], "Hello", "Body", cc="c@example.com"
            )
        ),
    )

    sent = Email.objects.get()
    assert (sent.author, sent.recipients, sent.cc) == (
        "Sender",
        ["ap@example.com", "b@example.com"],
        ["c@example.com"],
    )
    assert (sent.task, Event.objects.get(call="email.send").units) == (task.pk, 20)


def test_the_first_employee_can_send_and_receive_in_bulk(account):
    run(account, scheduled(lambda context: email.send_bulk(-5, "-5; b@example.com,", "Hello", "Body")))

    sent = Email.objects.get()
    assert (sent.author, sent.recipients) == ("Administrator", ["administrator@example.com", "b@example.com"])
    assert Event.objects.get(call="email.sendBulk").units == 10


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"author": 99}, "SSS_AUTHOR_MUST_BE_EMPLOYEE"),
        ({"recipients": "a@example.com\nBcc: b@example.com"}, "SSS_INVALID_TO_EMAIL"),
        ({"cc": 1}, "SSS_INVALID_CC_EMAIL"),
        (
            {"bcc": [f"{number}@example.com" for number in range(10)]},
            "SSS_MAXIMUM_NUMBER_RECIPIENTS_EXCEEDED",
        ),
        ({"subject": ""}, "SSS_MISSING_REQD_ARGUMENT"),
        ({"attachments": [1]}, "WRONG_PARAMETER_TYPE"),
        ({"attachments": [File("a.pdf", bytes(8_000_000))] * 2}, "ATTACH_SIZE_EXCEEDED"),
        ({"attachments": [File("a.pdf", bytes(11_000_000))]}, "SSS_FILE_CONTENT_SIZE_EXCEEDED"),
        ({"reply_to": "nobody"}, "SSS_INVALID_REPLYTO_EMAIL"),
        ({"related_records": {"customRecord": 3}}, "WRONG_PARAMETER_TYPE"),
    ],
)
def test_a_bad_email_is_refused(author, changes, name):
    with refused(name):
        email.send(**{"author": author, "recipients": "a@example.com", "subject": "s", "body": "b"} | changes)
    assert not Email.objects.exists()


@pytest.mark.parametrize(
    ("notify_off", "notify_owner", "sent"), [(False, True, 1), (True, True, 0), (False, False, 0)]
)
def test_an_uncaught_error_is_emailed_to_the_scripts_owner(account, notify_off, notify_owner, sent):
    def execute(context):
        raise error.create("MY_ERROR", "no", notify_off)

    deployment = scheduled(execute)
    deployment.script.notify_owner = notify_owner
    deployment.script.save()
    run(account, deployment)

    assert Email.objects.filter(unhandled_error=True, body__contains="MY_ERROR: no").count() == sent
