"""What must be true of the books after a billing run."""

import json
from collections.abc import Iterator

from mocknetsuite.account.models import Email
from mocknetsuite.records.models import SystemNote, VendorBill
from orchestrator.flows.billing import people
from orchestrator.flows.billing.books import Books, Numbers, Run
from orchestrator.flows.billing.scripts import common
from orchestrator.rehearsal.flow import Check, Violation


def _duplicate_bills(books: Books) -> Iterator[Violation]:
    repeated = [bills for bills in books.bills.values() if len(bills) > 1]
    for bills in sorted(repeated, key=lambda bills: -(bills[0].total or 0)):
        count = "two" if len(bills) == 2 else len(bills)
        totals = " and ".join(dict.fromkeys(f"{bill.total:,.2f}" for bill in bills))
        makers = ", and ".join(
            dict.fromkeys(str(books.makers.get(bill.pk, "outside the job")) for bill in bills)
        )
        ids = " and ".join(str(bill.pk) for bill in bills)
        problem = f"{count} bills of {totals} for invoice {bills[0].tranid} (ids {ids}), from {makers}."
        yield Violation(problem, "vendorbill", bills[-1].pk, [("vendorbill", bill.pk) for bill in bills[:-1]])


def _incomplete_bills(books: Books) -> Iterator[Violation]:
    for key, bills in books.bills.items():
        staged = books.invoices[key].amounts if key in books.invoices else []
        for bill in bills:
            if bill.total != sum(staged):
                lines = f"its invoice's staged lines come to {sum(staged):,.2f}"
                related = [(common.LINE, line) for line in books.invoices[key].line_ids] if staged else []
                yield Violation(f"it is for {bill.total:,.2f}, and {lines}.", "vendorbill", bill.pk, related)


def _untied_numbers(books: Books) -> Iterator[Violation]:
    for run in books.runs:
        # Where summarize itself failed, NetSuite's own email is all that there can be.
        if any(email.unhandled_error for email in run.emails):
            continue
        actual = _actual_numbers(books, run)
        if run.told is None:
            outcome = f"failed on {actual.errors:,} of {actual.found:,} keys"
            yield Violation(f"{run}, {outcome}, and its owner was told nothing.", tasks=[run.task.pk])
        elif run.told != actual or not actual.tie:
            yield Violation(
                f"{run}, told its owner {run.told}, and the books say {actual}.", tasks=[run.task.pk]
            )
    yield from _overlooked_invoices(books)


def _actual_numbers(books: Books, run: Run) -> Numbers:
    lost = sum(state == "FAILED" for _, _, state in run.history.map_summary.keys)
    states = {key: state for key, _, state in run.history.reduce_summary.keys}
    return Numbers(
        written=sum(state == "COMPLETE" and key in books.bills for key, state in states.items()),
        errors=lost + list(states.values()).count("FAILED"),
        found=lost + len(states),
    )


def _overlooked_invoices(books: Books) -> Iterator[Violation]:
    """Numbers can also tie by leaving an invoice out of all of them."""
    tasks = people.tasks_for(books.batch.id).values("pk")
    gave_up = Email.objects.filter(task__in=tasks, unhandled_error=True).exists()
    if gave_up or any(map(_input_error_told, books.runs)):
        return
    seen = {key for run in books.runs for key, _, _ in run.history.reduce_summary.keys}
    lost = {
        int(key) for run in books.runs for key, _, state in run.history.map_summary.keys if state == "FAILED"
    }
    for key, invoice in books.invoices.items():
        if key not in seen and lost.isdisjoint(invoice.line_ids):
            yield Violation("no run counted its invoice.", common.LINE, invoice.line_ids[0])


def _unreported_failures(books: Books) -> Iterator[Violation]:
    for run in books.runs:
        if (name := _input_error(run)) and not _input_error_told(run):
            yield Violation(
                f"{run}, could not read its input ({name}), and its owner was not told.", tasks=[run.task.pk]
            )


def _input_error(run: Run) -> str:
    error = run.history.input_summary.error
    return json.loads(error)["name"] if error else ""


def _input_error_told(run: Run) -> bool:
    name = _input_error(run)
    return bool(name) and any(name in email.body or email.unhandled_error for email in run.emails)


def _writes(books: Books) -> Iterator[Violation]:
    for note in books.notes:
        did = "created" if note.type == SystemNote.Type.CREATE else "changed"
        yield Violation(
            f"Task {note.task} {did} it, though a preview was asked for.", note.record_type, note.record_id
        )


def _unreversed_bills(books: Books) -> Iterator[Violation]:
    bills = {bill.pk: bill for bills in books.bills.values() for bill in bills}
    for bill_id, run in books.makers.items():
        if bill_id not in bills:
            yield Violation(f"{run.task} created it, and it has been deleted.", "vendorbill", bill_id)
        elif (credited := books.credits.get(bill_id, 0)) != (bill := bills[bill_id]).total:
            yield _about(bill, f"it is for {bill.total:,.2f}, and {credited:,.2f} has been credited.")


def _about(bill: VendorBill, problem: str) -> Violation:
    return Violation(problem, "vendorbill", bill.pk)


def figures(books: Books) -> dict[str, int | str]:
    counts: dict[str, int | str] = {
        "invoices staged": len(books.invoices),
        "bills posted": books.all_bills.count(),
        "invoices with no bill": len(books.invoices.keys() - books.bills.keys()),
    }
    if books.credits:
        counts["bills reversed by a credit"] = len(books.credits)
    for run in books.runs:
        label = f"{run.task} ({run.task.deployment})"
        counts[f"status of {label}"] = run.task.get_status_display()
        # A preview writes nothing, so it has no sum to show.
        if run.told and run.task.params.get(common.COMMIT, True):
            counts[f"written + errors = found, in the email from {run.task}"] = str(run.told)
    return counts


ALWAYS = [
    Check("no_duplicate_bill", "no invoice has two bills", _duplicate_bills),
    Check("bills_complete", "each bill equals all of its invoice's lines", _incomplete_bills),
]
NUMBERS_TIE = Check(
    "numbers_tie", "the owner heard of each run, and written + errors = found", _untied_numbers
)
FAILURE_REPORTED = Check("failure_reported", "the owner heard that the input failed", _unreported_failures)
DRY_RUN_WRITES_NOTHING = Check("dry_run_writes_nothing", "a preview changes no record", _writes)
FULLY_REVERSED = Check(
    "fully_reversed", "each bill of the run is credited in full, and none deleted", _unreversed_bills
)
