from datetime import UTC, datetime, timedelta

import pytest

from mocknetsuite.account.models import Clock

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("settings", "real_seconds", "sandbox_seconds"),
    [
        ({"speed": 1}, 10, 10),
        ({"speed": 0}, 10_000, 0),
        ({"speed": 60}, 10, 600),
        ({"speed": 60}, -5, 0),  # the host's clock was set back
        ({"speed": 60}, 1_030, 2_800),  # no worker wound it after the first 30 s
        ({"speed": 1, "goal": NOON + timedelta(seconds=100)}, 2, 40),
        ({"speed": 1, "goal": NOON + timedelta(seconds=100)}, 8, 103),
        ({"speed": 0, "goal": NOON + timedelta(seconds=100)}, 8, 100),
        ({"speed": 0, "quiet_since": NOON}, 3, 60),
    ],
)
def test_the_clock_follows_real_time_at_its_speed(settings, real_seconds, sandbox_seconds):
    clock = Clock(reading=NOON, read_at=NOON, **settings)

    assert clock.time_at(NOON + timedelta(seconds=real_seconds)) == NOON + timedelta(seconds=sandbox_seconds)
