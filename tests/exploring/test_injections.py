from dataclasses import replace
from datetime import timedelta

from mocknetsuite.n import record
from mocknetsuite.records import store
from orchestrator.engine.models import Fault
from orchestrator.rehearsal import simulated
from orchestrator.rehearsal.injections import Disturbance, Injector, Place, Restart, Stall
from orchestrator.rehearsal.rehearsal import Plan
from tests.support import map_reduce, run, user_event

FOR_EVER = 1_000_000


def after(who, call, record_type="", script="", entry_point=""):
    where = {"record_type": record_type, "script": script, "entry_point": entry_point}
    return Place(who=who, moment=Fault.Moment.AFTER, call=call, **where)


def approval(*injections, jitter=0):
    plan = Plan.of("approval", options={"records": 1, "intercompany": 1, "sweep_minutes": 60})
    return simulated.rehearse(plan, disturbance=Disturbance(injections=injections, jitter=jitter))


def touch_twice(account, places, vendor_script=None):
    """Run a map call that edits a vendor twice, with a stall without end at each place."""
    vendor = store.ensure("vendor", "vendor", {"companyname": "Vendor"})

    def edit(context):
        for name in ("One", "Two"):
            record.submit_fields("vendor", vendor, {"companyname": name})

    deployment = map_reduce(get_input_data=lambda context: [1], map=edit)
    script, entry_point = vendor_script or (deployment.script.scriptid, "map")
    stalls = [
        Stall(
            place=after(f"Map of {deployment.scriptid}", call, "vendor", script, entry_point),
            nth=nth,
            seconds=200,
        )
        for call, nth in places
    ]
    account.meddler = injector = Injector(Disturbance(injections=tuple(stalls)))
    run(account, deployment)
    assert store.load("vendor", vendor).values["companyname"] == "Two"
    return injector


def test_the_stalls_in_one_call_stay_within_its_time_limit_together(account):
    injector = touch_twice(account, [("record.submitFields", 1), ("record.submitFields", 2)])

    assert [strike.injection.seconds for strike in injector.strikes] == [200, 68]
    assert not injector.overran


def test_stalls_in_user_events_count_against_the_script_that_set_them_off(account):
    script = user_event("vendor", after_submit=lambda context: None).script.scriptid

    injector = touch_twice(account, [("afterSubmit", 1), ("afterSubmit", 2)], (script, "afterSubmit"))

    assert [strike.injection.seconds for strike in injector.strikes] == [200, 68]


def test_a_stall_that_leaves_a_call_too_little_time_is_noticed(account):
    vendor = store.ensure("vendor", "vendor", {"companyname": "Vendor"})

    def edit_at_length(context):
        for number in range(60):
            record.submit_fields("vendor", vendor, {"companyname": f"Vendor {number}"})

    deployment = map_reduce(get_input_data=lambda context: [1], map=edit_at_length)
    place = after(
        f"Map of {deployment.scriptid}", "record.submitFields", "vendor", deployment.script.scriptid, "map"
    )
    account.meddler = injector = Injector(
        Disturbance(injections=(Stall(place=place, nth=1, seconds=FOR_EVER),))
    )
    run(account, deployment)

    assert injector.overran


def test_an_actor_is_held_up_for_less_than_a_request_may_last_and_is_never_restarted(scratch):
    def lane(call):
        return after("Bulk approval 1, lane 1", call, "expensereport")

    report = approval(
        Stall(place=lane("search.lookupFields"), nth=1, seconds=FOR_EVER),
        Stall(place=lane("workflow.trigger"), nth=1, seconds=FOR_EVER),
        Restart(place=lane("workflow.trigger"), nth=2),
    )

    [stall] = report.injected
    assert stall.sentence.startswith("A stall of 270 s just after search.lookupFields of expensereport 1")
    assert report.passed


def test_a_stall_puts_off_a_fixed_time_of_judging(scratch):
    plan = Plan.of("approval", options={"records": 1})
    plan = replace(plan, scenario=replace(plan.scenario, judge_after=lambda options: timedelta(minutes=1)))
    place = after("Bulk approval 1, lane 1", "search.lookupFields", "expensereport")

    report = simulated.rehearse(
        plan, disturbance=Disturbance(injections=(Stall(place=place, nth=1, seconds=200),))
    )

    assert (report.simulated_seconds, report.figures["reports approved"]) == (260, 1)


def test_each_jitter_gives_a_history_of_its_own(scratch):
    assert approval(jitter=1).digest == approval(jitter=1).digest != approval().digest
