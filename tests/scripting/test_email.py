import pytest

from mocknetsuite.account.models import Email, Event
from mocknetsuite.n import email, error
from mocknetsuite.records import store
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
        ({"attachments": [1]}, "NOT_SIMULATED"),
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
