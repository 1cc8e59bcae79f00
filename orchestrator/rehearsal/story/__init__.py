"""The story of one offending record, told from the trace. Nothing here knows any flow."""

from collections.abc import Sequence
from dataclasses import dataclass

from orchestrator.rehearsal.flow import Violation
from orchestrator.rehearsal.injections import Strike
from orchestrator.rehearsal.rehearsal import Rehearsal
from orchestrator.rehearsal.story import choosing, wording


@dataclass(frozen=True)
class Lane:
    name: str
    task: int | None


@dataclass(frozen=True)
class StoryStep:
    #: Seconds into the rehearsal.
    at: float
    #: An index into the story's lanes.
    lane: int
    call: str
    sentence: str
    version: int | None
    expected_version: int | None
    error: str
    #: Whether it is an error or a fault.
    trouble: bool
    #: The script's file and line, and the code there.
    line: str
    code: str


@dataclass(frozen=True)
class Story:
    #: The tasks, people and tools that took part, in order of appearance.
    lanes: list[Lane]
    steps: list[StoryStep]
    #: Steps that only repeated others, or for which there was no room.
    left_out: int


@dataclass(frozen=True)
class Injected:
    #: Seconds into the rehearsal.
    at: float
    kind: str
    sentence: str
    line: str


def of_strike(rehearsal: Rehearsal, strike: Strike) -> Injected:
    at = round((strike.at - rehearsal.started_at).total_seconds(), 1)
    line, _ = wording.script_line(strike.step.location)
    return Injected(at, strike.injection.kind, wording.injected(strike), line)


def tell(rehearsal: Rehearsal, violation: Violation, strikes: Sequence[Strike] = ()) -> Story:
    events, left_out = choosing.steps_that_matter(rehearsal, violation, strikes)
    narrator = wording.Narrator((violation.record_type, violation.record_id), events)
    lane_of = {event: Lane(narrator.lane(event), wording.task_of(event)) for event in events}
    lanes = list(dict.fromkeys(lane_of.values()))
    steps = [
        StoryStep(
            round((choosing.began(event) - rehearsal.started_at).total_seconds(), 1),
            lanes.index(lane_of[event]),
            event.call,
            narrator.sentence(event),
            event.version,
            event.expected_version,
            event.error,
            choosing.is_trouble(event),
            *wording.script_line(event.location),
        )
        for event in events
    ]
    return Story(lanes, steps, left_out)
