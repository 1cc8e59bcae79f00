import pytest

from mocknetsuite.account import trace
from mocknetsuite.account.models import Event
from mocknetsuite.account.roles import Identity, Level, Role
from mocknetsuite.n import error, record, runtime, workflow
from mocknetsuite.n.types import EntryPoints
from mocknetsuite.records import store
from mocknetsuite.records.models import SystemNote
from mocknetsuite.scripting.models import ScriptType, Workflow
from mocknetsuite.scripting.session import Session, acting
from mocknetsuite.scripting.suiteflow import (
    Condition,
    CustomAction,
    Definition,
    SetFieldValue,
    State,
    Transition,
    Trigger,
)
from tests.support import deploy, refused, user_event, vendor

pytestmark = pytest.mark.usefixtures("account")


def install(*states, action=None):
    if action:
        deploy(ScriptType.WORKFLOW_ACTION, "action", EntryPoints(on_action=action), record_type="vendor")
    definition = Definition(states).to_json()
    Workflow.objects.create(
        scriptid="customworkflow_test", name="Test", record_type="vendor", definition=definition
    )


def install_approval(action):
    approved = State("Approved", [SetFieldValue("comments", "approved"), CustomAction("customscript_action")])
    install(State("Pending", transitions=[Transition("Approved", "approve")]), approved, action=action)


def saved_vendor():
    new = record.create("vendor")
    new.set_value("companyname", "Vendor")
    return new.save()


def value(vendor_id, field_id):
    return store.load("vendor", vendor_id).values.get(field_id)


def fail(context):
    raise error.create("MY_ERROR", "no")


def test_a_save_runs_its_scripts_in_netsuites_order():
    vendor_id, seen = vendor(), []

    def note(name):
        return lambda context: seen.append((name, context.type, store.load("vendor", vendor_id).version))

    user_event("vendor", "late", after_submit=note("afterSubmit only"))
    user_event(
        "vendor", before_load=note("beforeLoad"), before_submit=note("before"), after_submit=note("after")
    )
    triggers = (Trigger.BEFORE_SUBMIT, Trigger.AFTER_SUBMIT)
    install(
        State("Only", [CustomAction("customscript_action", each) for each in triggers]),
        action=note("workflow"),
    )

    record.load("vendor", vendor_id).save()

    assert seen == [
        ("beforeLoad", "view", 1),
        ("before", "edit", 1),
        ("workflow", "edit", 1),
        ("after", "edit", 2),
        ("afterSubmit only", "edit", 2),
        ("workflow", "edit", 2),
    ]


def test_a_workflows_value_wins_over_a_user_events():
    def set_both(context):
        context.new_record.set_value("phone", "event")
        context.new_record.set_value("comments", "event")

    user_event("vendor", before_submit=set_both)
    install(State("Only", [SetFieldValue("comments", "workflow", trigger=Trigger.BEFORE_SUBMIT)]))

    vendor_id = saved_vendor()

    assert (value(vendor_id, "phone"), value(vendor_id, "comments")) == ("event", "workflow")


def test_after_record_submit_saves_a_second_time_without_user_events():
    calls = []
    user_event("vendor", before_submit=calls.append)
    install(State("Only", [SetFieldValue("comments", "later", trigger=Trigger.AFTER_SUBMIT)]))

    saved = store.load("vendor", saved_vendor())

    assert (saved.version, saved.values["comments"], len(calls)) == (2, "later", 1)


def test_an_error_before_submit_stops_the_save_and_one_after_does_not():
    vendor_id = vendor()
    before = user_event("vendor", "before", before_submit=fail)
    with refused("MY_ERROR"):
        record.submit_fields("vendor", vendor_id, {"phone": "1"})
    assert value(vendor_id, "phone") is None

    before.delete()
    user_event("vendor", "after", after_submit=fail)
    with refused("MY_ERROR"):
        record.submit_fields("vendor", vendor_id, {"phone": "2"})
    assert value(vendor_id, "phone") == "2"


def test_user_events_do_not_chain():
    other, calls = vendor("Other"), []

    def touch_other(context):
        calls.append(context.new_record.id)
        record.submit_fields("vendor", other, {"phone": "touched"})

    user_event("vendor", after_submit=touch_other)

    assert [saved_vendor()] == calls
    assert value(other, "phone") == "touched"


def test_an_inline_edit_shows_a_user_event_only_its_own_fields():
    vendor_id, seen = vendor(phone="1"), []

    def look(context):
        records = (context.new_record, context.old_record)
        seen.append(
            (context.type, *(each.get_value(field) for each in records for field in ("phone", "companyname")))
        )

    user_event("vendor", before_submit=look)
    record.submit_fields("vendor", vendor_id, {"phone": "2"})

    assert seen == [("xedit", "2", "", "1", "Vendor")]
    assert value(vendor_id, "companyname") == "Vendor"


def test_after_submit_cannot_change_the_record():
    user_event("vendor", after_submit=lambda context: context.new_record.set_value("phone", "1"))

    with refused("SSS_READ_ONLY_RECORD"):
        saved_vendor()


def test_a_button_moves_the_record_and_runs_the_states_actions():
    contexts = []
    install_approval(
        lambda context: contexts.append(
            (context.new_record.get_value("comments"), runtime.execution_context())
        )
    )
    vendor_id = saved_vendor()

    workflow.trigger("vendor", vendor_id, "customworkflow_test", "approve")

    assert contexts == [("approved", "WORKFLOW")]
    assert value(vendor_id, "comments") == "approved"
    with refused("USER_ERROR", "approve is not available"):
        workflow.trigger("vendor", vendor_id, "customworkflow_test", "approve")


def test_an_action_that_saves_its_own_record_undoes_the_transition():
    install_approval(
        lambda context: record.submit_fields("vendor", context.new_record.id, {"phone": "noted"})
    )
    vendor_id = saved_vendor()

    for _ in range(2):  # the button is still there, as the state never moved
        with refused("RCRD_HAS_BEEN_CHANGED"):
            workflow.trigger("vendor", vendor_id, "customworkflow_test", "approve")

    assert (value(vendor_id, "phone"), value(vendor_id, "comments")) == ("noted", None)
    collision = Event.objects.exclude(error="").earliest("id")
    assert (collision.expected_version, collision.version) == (1, 2)


def test_one_save_crosses_every_state_whose_conditions_hold():
    install(
        State("First", [SetFieldValue("phone", "left", trigger=Trigger.EXIT)], [Transition("Second")]),
        State("Second", transitions=[Transition("Third", when=[Condition("email", "isnot", None)])]),
        State("Third", [SetFieldValue("comments", "arrived")]),
    )
    vendor_id = saved_vendor()
    assert (value(vendor_id, "phone"), value(vendor_id, "comments")) == ("left", None)

    record.submit_fields("vendor", vendor_id, {"email": "ap@example.com"})
    assert value(vendor_id, "comments") == "arrived"


def test_a_workflow_that_never_rests_is_stopped():
    install(State("Loop", transitions=[Transition("Loop")]))

    with refused("WORKFLOW_INFINITE_LOOP"):
        saved_vendor()


def test_initiate_starts_a_workflow_on_an_older_record():
    vendor_id = vendor()
    install(State("Only", [SetFieldValue("comments", "entered")]))

    with refused("USER_ERROR", "not running"):
        workflow.trigger("vendor", vendor_id, "customworkflow_test")
    instance = workflow.initiate("vendor", vendor_id, "customworkflow_test")

    assert value(vendor_id, "comments") == "entered"
    assert workflow.trigger("vendor", vendor_id, "customworkflow_test") == instance


def test_a_role_does_what_its_permissions_allow_and_is_noted():
    install_approval(lambda context: None)
    vendor_id = saved_vendor()
    role = Role.objects.create(pk=1001, scriptid="customrole_clerk", permissions={"LIST_VENDOR": Level.EDIT})

    with acting(Session("clerk", Identity(7, "Clerk", role.pk))):
        record.submit_fields("vendor", vendor_id, {"phone": "1"})
        workflow.trigger("vendor", vendor_id, "customworkflow_test", "approve")
        for attempt in (lambda: record.delete("vendor", vendor_id), lambda: record.create("vendorbill")):
            with refused("INSUFFICIENT_PERMISSION"):
                attempt()

    notes = SystemNote.objects.filter(name="Clerk").order_by("id")
    assert list(notes.values_list("field", "role")) == [("phone", 1001), ("comments", 3)]


def test_an_error_is_traced_once_where_it_was_raised():
    user_event("vendor", before_submit=lambda context: record.load("vendor", 99))

    with refused("RCRD_DSNT_EXIST"):
        saved_vendor()

    assert trace.error_counts(Event.objects.all()) == {"RCRD_DSNT_EXIST": 1}
    assert Event.objects.get(error="RCRD_DSNT_EXIST").call == "record.load"
