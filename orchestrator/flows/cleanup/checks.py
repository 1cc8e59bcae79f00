"""What must be true of the vendors after a night's run."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet, Sum

from mocknetsuite.records.models import SystemNote, Vendor
from orchestrator.engine.models import Job
from orchestrator.flows.cleanup import job
from orchestrator.flows.cleanup.scripts import common
from orchestrator.rehearsal.flow import Check, Violation
from orchestrator.rehearsal.rehearsal import Rehearsal


@dataclass
class Books:
    """One rehearsal's vendors. The lists are read once, when it is judged."""

    rehearsal: Rehearsal
    #: By vendor, its version after the one save that it needs, or after none.
    final_versions: dict[int, int]
    stale_at_first: int

    @cached_property
    def still_stale(self) -> list[tuple[int, str | None, str | None]]:
        """Each with its email address and the value that it holds."""
        rows = job.out_of_date(self._span).values_list("pk", "data__email", f"data__{common.REMIT_BY}")
        return [row for row in rows if row[0] in self.final_versions]

    @cached_property
    def extra_saves(self) -> dict[int, int]:
        # System notes would not do, since a save that changes nothing leaves none.
        return {
            vendor: extra
            for vendor, version in self._span.values_list("pk", "version").iterator()
            if (extra := version - self.final_versions.get(vendor, version)) > 0
        }

    @property
    def _span(self) -> QuerySet[Vendor]:
        ends = min(self.final_versions), max(self.final_versions)
        return Vendor.objects.filter(pk__range=ends).order_by("pk")


def _stale_vendors(books: Books) -> Iterator[Violation]:
    for vendor, email, held in books.still_stale:
        problem = f"its Remit By is {held or 'empty'}, and should be {common.remit_by(email)}."
        yield Violation(problem, "vendor", vendor)


def _needless_saves(books: Books) -> Iterator[Violation]:
    for vendor, extra in books.extra_saves.items():
        times = "once" if extra == 1 else f"{extra} times"
        yield Violation(f"it was saved {times} with nothing to change.", "vendor", vendor)


def figures(books: Books) -> dict[str, int]:
    jobs = Job.objects.filter(task__in=books.rehearsal.tasks())
    return {
        "vendors out of date at first": books.stale_at_first,
        "vendors out of date at the end": len(books.still_stale),
        "needless saves": sum(books.extra_saves.values()),
        "usage units": jobs.aggregate(units=Sum("units", default=0))["units"],
        "yields": jobs.filter(yielded=True).count(),
    }


def progress(books: Books) -> float:
    changed = SystemNote.objects.filter(task__in=books.rehearsal.tasks().values("pk")).count()
    return min(changed / (books.stale_at_first or 1), 1)


CHECKS = [
    Check("all_updated", "every active vendor holds the right value", _stale_vendors),
    Check("no_needless_saves", "no vendor was saved with nothing to change", _needless_saves),
]
