from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from mocknetsuite.account.models import Event
from mocknetsuite.n import record
from mocknetsuite.scripting import steps
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.engine import quiet, schedules
from tests.support import scheduled, vendor


def on_schedule(execute=lambda context: None, **settings):
    return scheduled(execute, status="SCHEDULED", **settings)


def submitted():
    times = Task.objects.order_by("id").values_list("submitted_at", flat=True)
    return [f"{timezone.localtime(moment):%a %H:%M}" for moment in times]


@pytest.mark.parametrize(
    ("settings", "hours", "expected"),
    [
        ({"repeat_minutes": 15}, 1, ["Mon 09:15", "Mon 09:30", "Mon 09:45", "Mon 10:00"]),
        ({"repeat_minutes": 240, "start_time": time(18)}, 36, ["Mon 18:00", "Mon 22:00", "Tue 18:00"]),
        (
            {"days": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "start_date": date(2027, 1, 8)},
            180,
            ["Fri 00:00", "Mon 00:00"],
        ),
        ({"days": "FREQ=DAILY;COUNT=1", "start_time": time(12)}, 72, ["Mon 12:00"]),
    ],
)
def test_a_deployment_is_submitted_at_each_occurrence(account, settings, hours, expected):
    on_schedule(**settings)
    account.sleep(hours * 3600)

    assert submitted() == expected


def test_a_daily_schedule_keeps_its_local_time_when_the_clocks_change(account):
    on_schedule(start_date=date(2027, 3, 13), start_time=time(5))
    account.sleep(timedelta(days=70).total_seconds())

    assert submitted() == ["Sat 05:00", "Sun 05:00", "Mon 05:00"]


def test_an_occurrence_during_an_unfinished_run_is_dropped_and_traced(account):
    on_schedule(lambda context: steps.stall(20 * 60), repeat_minutes=15)
    account.sleep(50 * 60)

    assert submitted() == ["Mon 09:15", "Mon 09:45"]
    assert Event.objects.filter(detail__startswith="dropped").count() == 1


def test_missed_occurrences_collapse_into_one_however_often_beat_asks(account):
    deployment = on_schedule(repeat_minutes=15)
    Deployment.objects.update(next_due=account.now() - timedelta(days=3))

    schedules.submit_due()
    schedules.submit_due()

    deployment.refresh_from_db()
    assert Event.objects.filter(actor="Schedule").count() == 1
    assert deployment.next_due == account.now() + timedelta(minutes=10)


def test_an_edit_takes_effect_at_the_next_occurrence(account):
    deployment = on_schedule(repeat_minutes=15)
    deployment.repeat_minutes = 60
    deployment.save()
    account.sleep(2 * 3600)
    deployment.is_deployed = False
    deployment.save()
    account.sleep(2 * 3600)

    assert submitted() == ["Mon 10:00", "Mon 11:00"]


def test_the_account_is_quiet_two_periods_after_its_last_change(account):
    vendor_id, touches = vendor(), [1, 2]

    def touch(context):
        if touches and touches.pop():
            record.submit_fields("vendor", vendor_id, {})

    on_schedule(touch, repeat_minutes=240)
    account.run_until_quiet(quiet.wait_for(Deployment.objects.all()))

    assert submitted() == ["Mon 12:00", "Mon 16:00", "Mon 20:00", "Tue 00:00"]
