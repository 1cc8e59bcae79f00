import pytest

from mocknetsuite.account.models import Event
from mocknetsuite.n import http, https
from mocknetsuite.outside.models import Call, HttpRule
from mocknetsuite.scripting.models import Task
from orchestrator.engine import faults
from tests.support import map_reduce, refused, run, scheduled

pytestmark = pytest.mark.usefixtures("account")

ORDERS = "https://shop.example/orders"


def rule(url="*", **details):
    return HttpRule.objects.create(url=url, **details)


def test_a_call_is_captured_and_answered_from_its_rule(account):
    rule(ORDERS, method="POST", status=201, headers={"Retry-After": "3"}, body="made", delay=7)
    answers = []

    task = run(account, scheduled(lambda context: answers.append(https.post(ORDERS, "{}", {"Accept": "a"}))))

    assert answers == [https.ClientResponse(201, {"Retry-After": "3", "retry-after": "3"}, "made")]
    call = Call.objects.get()
    assert (str(call), call.body, call.headers, call.reply) == (
        f"POST {ORDERS}",
        "{}",
        {"Accept": "a"},
        "made",
    )
    assert (call.task, call.script) == (task.pk, "customscript_scheduled")
    assert (Event.objects.get(call="https.post").units, Event.objects.get(call="wait").seconds) == (10, 7)


def test_with_no_rule_a_call_fails_by_name_and_is_still_captured():
    rule(ORDERS, method="POST")

    with refused("NOT_SIMULATED", f"GET {ORDERS}. Add an HTTP rule"):
        https.get(ORDERS)
    assert Call.objects.get().error == "NOT_SIMULATED"


@pytest.mark.parametrize(
    ("url", "body", "answer"),
    [
        (f"{ORDERS}?page=2", "", "page"),
        (f"{ORDERS}?page=3", "", "list"),
        (f"{ORDERS}/7", "", "one"),
        (f"{ORDERS}/7", {"note": "a b"}, "form"),
        (f"{ORDERS}Xpage=2", "", "other"),
    ],
)
def test_the_first_rule_that_fits_answers(url, body, answer):
    rule(body="other", position=1)
    rule(body="form", body_contains="note=a+b")
    for pattern, name in [("?page=2", "page"), ("", "list"), ("/*", "one")]:
        rule(ORDERS + pattern, body=name)

    assert https.request("put", url, body).body == answer


def test_a_rule_can_fail_only_the_first_calls():
    rule(error="SSS_CONNECTION_CLOSED", times=1)
    rule(status=429, times=1)
    rule()

    with refused("SSS_CONNECTION_CLOSED"):
        https.get(ORDERS)
    assert [https.delete(ORDERS).code for _ in range(3)] == [429, 200, 200]


def test_a_slow_answer_times_out_after_45_seconds(account):
    rule(delay=100)

    task = run(account, scheduled(lambda context: http.get("http://shop.example")))

    assert (task.status, Call.objects.get().error) == (Task.Status.FAILED, "SSS_REQUEST_TIME_EXCEEDED")
    assert Event.objects.get(call="wait").seconds == 45


def test_a_restart_after_a_post_sends_it_twice(account):
    rule()
    faults.arm("RESTART", after="https.post")

    run(
        account,
        map_reduce(get_input_data=lambda context: ["a"], map=lambda pair: https.post(ORDERS, pair.value)),
    )

    assert [call.body for call in Call.objects.all()] == ["a", "a"]


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: https.get("http://shop.example"), "SSS_INVALID_URL"),
        (lambda: http.get(ORDERS), "SSS_INVALID_URL"),
        (lambda: https.get(""), "SSS_MISSING_REQD_ARGUMENT"),
        (lambda: https.get(ORDERS, ["Accept"]), "WRONG_PARAMETER_TYPE"),
        (lambda: https.request("FETCH", ORDERS), "SSS_INVALID_TYPE_ARG"),
    ],
)
def test_a_bad_call_is_not_made(call, name):
    with refused(name):
        call()
    assert not Call.objects.exists()


@pytest.mark.parametrize(
    "options",
    [
        {"headers": {"Authorization": "Bearer hunter2", "X-Api-Key": "hunter2", "Cookie": "hunter2"}},
        {"url": "https://me:hunter2@shop.example/?key=hunter2&access_token=hunter2"},
        {"body": '{"user": {"clientSecret": "a\\"hunter2"}}'},
        {"body": {"password": "a& hunter2", "note": "\0\ud800"}},
        {"body": "<a><wsse:Password Type='text'>hunter2</wsse:Password></a>"},
        {"body": https.create_secure_string("hunter2")},
        {"headers": {"X-Sender": https.create_secure_string("hunter2")}},
        {"url": https.create_secure_string("https://shop.example/hooks/hunter2")},
    ],
)
def test_credentials_are_not_stored(options):
    rule(body='{"access_token": "hunter2"}')

    assert "hunter2" in https.post(**{"url": ORDERS} | options).body

    assert "hunter2" not in repr([*Call.objects.values(), *Event.objects.values()])


def test_what_is_no_credential_stays_readable():
    rule()
    body, headers = '{"author": "Ann", "key_count": "2", "passed": "T"}', {"Idempotency-Key": "7"}

    https.post(f"{ORDERS}?email=a@example.com", body, headers)

    call = Call.objects.get()
    assert (call.url, call.body, call.headers) == (f"{ORDERS}?email=a@example.com", body, headers)


def test_a_secure_string_is_built_up_and_sent():
    rule(body_contains="Basic bWU6e2N1c3RzZWNyZXRfYX0=", body="welcome")
    login = https.create_secure_string("you:").replace_string("you", "me").append_string("{custsecret_a}")

    sent = https.create_secure_string("Basic ").append_secure_string(login.convert_encoding("BASE_64"), True)

    assert https.post(ORDERS, sent).body == "welcome"
