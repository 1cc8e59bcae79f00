from datetime import datetime, timedelta

from django.db import models

# Real CPU time is multiplied along with modelled latency, so going faster would distort races.
FAST_FORWARD_SPEED = 20
# Beat looks once a real second, and must not miss an occurrence of the shortest schedule.
TOP_SPEED = 600
# Workers keep taking new readings. With none alive the clock falls back to real speed, so that a
# sandbox stopped for a weekend does not wake up years later.
RUNS_DOWN_AFTER = timedelta(seconds=30)


class Clock(models.Model):
    """The live sandbox's clock: a reading, the real time at which it was taken, and a speed.

    There is one row. While it has a `goal` or waits for quiet it is fast-forwarding.
    """

    reading = models.DateTimeField()
    read_at = models.DateTimeField()
    speed = models.PositiveSmallIntegerField(default=1, help_text="0 is paused.")
    goal = models.DateTimeField(null=True)
    quiet_since = models.DateTimeField(null=True, help_text="When the wait for quiet began.")
    quiet_for = models.DurationField(null=True, help_text="How long no record may change.")

    @property
    def fast_forwarding(self) -> bool:
        return self.goal is not None or self.quiet_since is not None

    @property
    def rate(self) -> int:
        return max(self.speed, FAST_FORWARD_SPEED) if self.fast_forwarding else self.speed

    def time_at(self, real: datetime) -> datetime:
        elapsed = max(real - self.read_at, timedelta(0))
        wound = min(elapsed, RUNS_DOWN_AFTER)
        time = self.reading + wound * self.rate
        if self.goal and time > self.goal:
            time = max(self.reading, self.goal + (time - self.goal) / self.rate * self.speed)
        return time + (elapsed - wound) * min(self.speed, 1)
