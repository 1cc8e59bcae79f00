"""Which of a rehearsal's steps explain a violation."""

from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Min, Q, QuerySet

from mocknetsuite.account.models import Event
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import references, store
from orchestrator.rehearsal.flow import Violation
from orchestrator.rehearsal.rehearsal import STAGEHAND, Rehearsal

MOST_STEPS = 16
MOST_RELATED = 6

FAULTS = ("server restart", "stop task", "stall")
SEARCHES = ("ResultSet.each", "ResultSet.getRange", "PagedData.fetch", "query.runSuiteQL", "read input")


def is_trouble(event: Event) -> bool:
    return bool(event.error) or event.call in FAULTS


def steps_that_matter(rehearsal: Rehearsal, violation: Violation) -> tuple[list[Event], int]:
    """The steps in order, and how many more there would have been."""
    everything = rehearsal.events().exclude(actor=STAGEHAND).order_by("id")
    if violation.tasks:
        return _lives_of(everything, violation.tasks), 0
    touching = list(everything.filter(_on_records(violation)))
    deeds = [event for event in touching if event.wrote or event.submitted_task or is_trouble(event)]
    trouble = [*filter(is_trouble, deeds), *_interruptions(everything, touching)]
    # What never happened to a record is explained by what went wrong elsewhere.
    if not trouble and not _done_twice(deeds):
        trouble = _first_of_each_trouble(everything)
    chosen = _unique([*deeds, *trouble])
    left_out = max(len(chosen) - MOST_STEPS, 0)
    if left_out:
        chosen = [*chosen[: MOST_STEPS // 3], *chosen[MOST_STEPS // 3 + left_out :]]
    for background in (_reads_behind(touching, chosen), _origins(everything, chosen)):
        if len(more := _unique([*chosen, *background])) <= MOST_STEPS:
            chosen = more
    return chosen, left_out


def _lives_of(everything: QuerySet[Event], tasks: Sequence[int]) -> list[Event]:
    """How each task came to be, began, went wrong and ended."""
    chosen: list[Event | None] = []
    for task in tasks:
        own = everything.filter(task=task)
        chosen += [everything.filter(submitted_task=task).first(), own.filter(call="start job").first()]
        chosen += [*_first_of_each_trouble(own), *own.filter(call__in=["email.send", "end task"])]
    return _unique(filter(None, chosen))


def _on_records(violation: Violation) -> Q:
    """The record itself, those that the check names with it, and those that point at it."""
    records = list(violation.related)
    if violation.record_id is not None:
        records.append((violation.record_type, violation.record_id))
        try:
            pointing = references.referrers(
                store.load(violation.record_type, violation.record_id), MOST_RELATED + 1
            )
        except SuiteScriptError:  # it has been deleted
            pointing = []
        # Many point at a vendor or an item, and none of them is part of its story.
        if len(pointing) <= MOST_RELATED:
            records += [(owner.id, record_id) for owner, _, record_id, _ in pointing]
    on_any = Q(pk=None)
    for record_type, record_id in records:
        on_any |= Q(record_type=record_type, record_id=record_id)
    return on_any


def _done_twice(deeds: list[Event]) -> bool:
    created = [event.record_type for event in deeds if event.wrote and event.version == 1]
    return len(created) > len(set(created))


def _interruptions(everything: QuerySet[Event], touching: list[Event]) -> Iterator[Event]:
    """Restarts that cut short a job while it was at these records, and kills of their tasks."""
    last_touches = {event.actor: event for event in touching if event.task}
    for event in last_touches.values():
        following = everything.filter(task=event.task, pk__gt=event.pk)
        ending = following.filter(actor=event.actor, call__in=["server restart", "save progress"]).first()
        if ending and ending.call in FAULTS:
            yield ending
        yield from following.filter(call="stop task")


def _first_of_each_trouble(everything: QuerySet[Event]) -> list[Event]:
    troubles = everything.filter(~Q(error="") | Q(call__in=FAULTS)).order_by()
    firsts = troubles.values("error", "call").annotate(first=Min("id")).values_list("first", flat=True)
    return list(everything.filter(pk__in=sorted(firsts)[: MOST_STEPS // 4]))


def _reads_behind(touching: list[Event], chosen: list[Event]) -> Iterator[Event]:
    """What each actor had last read of these records when it wrote."""
    last_reads: dict[str, Event] = {}
    for event in touching:
        if not (event.wrote or event.submitted_task or is_trouble(event)):
            last_reads[event.actor] = event
        elif event in chosen and event.actor in last_reads:
            yield last_reads.pop(event.actor)


def _origins(everything: QuerySet[Event], chosen: list[Event]) -> Iterator[Event]:
    """Who submitted each task that took part, and the search by which each came to the record."""
    firsts = {event.task or event.actor: event for event in reversed(chosen)}
    for event in firsts.values():
        own = Q(task=event.task) if event.task else Q(actor=event.actor, task=None)
        searches = everything.filter(own, call__in=SEARCHES, seconds__gt=0, pk__lt=event.pk)
        submit = everything.filter(submitted_task=event.task).first() if event.task else None
        yield from filter(None, [submit, searches.last()])


def _unique(events: Iterable[Event]) -> list[Event]:
    return sorted(set(events), key=lambda event: event.pk)
