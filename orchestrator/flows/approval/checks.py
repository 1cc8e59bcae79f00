"""What must be true of the books after a bulk approval."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from mocknetsuite.query import suiteql
from mocknetsuite.records.models import SystemNote
from mocknetsuite.records.standard.transactions import APPROVAL_STATUSES, APPROVED
from mocknetsuite.scripting.models import Task
from orchestrator.flows.approval.customization import SWEEP
from orchestrator.flows.approval.models import BulkApproval, Selection
from orchestrator.flows.approval.scripts import common
from orchestrator.rehearsal.flow import Check, Violation

_REPORTS = f"""
    SELECT id, approvalstatus, {common.JOURNAL_ERROR} FROM transaction
    WHERE type = 'ExpRept' AND id BETWEEN ? AND ?"""
_CHARGES = f"""
    SELECT l.transaction, p.{common.PATH_SUBSIDIARY}, l.foreignamount
    FROM transactionline l JOIN {common.PATH} p ON p.id = l.{common.LINE_PATH}
    WHERE l.transaction BETWEEN ? AND ?"""
_JOURNAL_LINES = f"""
    SELECT t.{common.JOURNAL_SOURCE}, t.id, l.subsidiary, l.foreignamount
    FROM transaction t JOIN transactionline l ON l.transaction = t.id
    WHERE t.type = 'Journal' AND t.{common.JOURNAL_SOURCE} BETWEEN ? AND ?"""


@dataclass
class Books:
    """The reports of one bulk approval. Each property is read once, so use them only at the end."""

    bulk: BulkApproval
    report_ids: list[int]

    @cached_property
    def reports(self) -> dict[int, tuple[int, str | None]]:
        """Approval status and recorded error."""
        return {report: (status, error) for report, status, error in self._rows(_REPORTS)}

    @cached_property
    def charges(self) -> dict[int, dict[int, Decimal]]:
        """What each intercompany report charges to each other subsidiary."""
        charges: dict[int, dict[int, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
        for report, subsidiary, amount in self._rows(_CHARGES):
            charges[report][subsidiary] += amount
        return dict(charges)

    @cached_property
    def journals(self) -> dict[int, dict[int, list[tuple[int, Decimal]]]]:
        """By report and journal, the lines as subsidiary and signed amount."""
        journals: dict[int, dict[int, list[tuple[int, Decimal]]]] = {}
        for report, journal, subsidiary, amount in self._rows(_JOURNAL_LINES):
            journals.setdefault(report, {}).setdefault(journal, []).append((subsidiary, amount))
        return journals

    @property
    def counted(self) -> list[int]:
        counted = self.bulk.selections.filter(outcome=Selection.Outcome.COUNTED)
        return list(counted.order_by("id").values_list("report", flat=True))

    def is_approved(self, report: int) -> bool:
        return report in self.reports and self.reports[report][0] == APPROVED

    def _rows(self, sql: str) -> list[Any]:
        own = set(self.report_ids)
        rows = suiteql.run(f"{sql} ORDER BY 1, 2", [min(own), max(own)]).rows
        return [row for row in rows if row[0] in own]


def _lost_approvals(books: Books) -> Iterator[Violation]:
    for report in books.counted:
        if not books.is_approved(report):
            status = APPROVAL_STATUSES[books.reports[report][0]] if report in books.reports else "gone"
            yield _violation(report, f"the tool counted it as approved, and it is {status}.")


def _missing_journals(books: Books) -> Iterator[Violation]:
    for report in books.charges:
        if books.is_approved(report) and report not in books.journals and not books.reports[report][1]:
            yield _violation(report, "it is approved, and has neither a journal nor a recorded error.")


def _duplicate_journals(books: Books) -> Iterator[Violation]:
    for report, journals in books.journals.items():
        if len(journals) > 1:
            yield _violation(report, f"it has {len(journals)} journals: ids {', '.join(map(str, journals))}.")


def _mismatched_journals(books: Books) -> Iterator[Violation]:
    for report, journals in books.journals.items():
        for journal, lines in journals.items():
            if problem := _mismatch(books, report, lines):
                yield _violation(report, f"its journal {journal} {problem}.")


def _mismatch(books: Books, report: int, lines: list[tuple[int, Decimal]]) -> str:
    if not books.is_approved(report):
        return "was posted though the report is not approved"
    if off := sum(amount for _, amount in lines):
        return f"is out of balance by {abs(off):,.2f}"
    charges = books.charges.get(report, {})
    debits = [(subsidiary, amount) for subsidiary, amount in lines if amount > 0]
    for subsidiary, charged in charges.items():
        if (posted := sum(amount for to, amount in debits if to == subsidiary)) != charged:
            return f"charges {posted:,.2f} to subsidiary {subsidiary}, where the report has {charged:,.2f}"
    # Each charge is debited twice: as an expense there, and as a receivable at home.
    if (total := sum(amount for _, amount in debits)) != 2 * sum(charges.values()):
        return f"debits {total:,.2f} in all, for intercompany lines of {sum(charges.values()):,.2f}"
    return ""


def _violation(report: int, problem: str) -> Violation:
    return Violation(problem, "expensereport", report)


def figures(books: Books) -> dict[str, int]:
    journals = {journal for journals in books.journals.values() for journal in journals}
    sweeps = set(Task.objects.filter(deployment__scriptid=SWEEP).values_list("pk", flat=True))
    made = SystemNote.objects.filter(record_type="advintercompanyjournalentry", type=SystemNote.Type.CREATE)
    swept = Counter(
        task in sweeps for journal, task in made.values_list("record_id", "task") if journal in journals
    )
    return {
        "reports counted as approved by the tool": len(books.counted),
        "reports approved": sum(map(books.is_approved, books.reports)),
        "reports with intercompany lines": len(books.charges),
        "journals made on demand": swept[False],
        "journals made by the sweep": swept[True],
    }


CHECKS = [
    Check("approvals_kept", "every report that the tool counted is approved", _lost_approvals),
    Check(
        "no_missing_journal",
        "every approved intercompany report has its journal or an error",
        _missing_journals,
    ),
    Check("no_duplicate_journal", "no report has two journals", _duplicate_journals),
    Check(
        "journals_match",
        "each journal balances, and equals its approved report's lines",
        _mismatched_journals,
    ),
]
