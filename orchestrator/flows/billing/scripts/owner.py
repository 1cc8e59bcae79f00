"""Telling the job's owner what a run came to, since its task reads Complete either way."""

import json

from mocknetsuite.n import email, error, log, search
from mocknetsuite.n.types import StageSummary, Summary

#: The external ID of the employee who answers for the job.
EMPLOYEE = "billing-owner"
FAILURES_LISTED = 50


def failed_keys(stage: StageSummary) -> list[str]:
    return [each.key for each in stage.keys if each.completion_state == "FAILED"]


def tell(summary: Summary, subject: str = "Billing run", *, preview: bool = False) -> None:
    lost_lines = _failures("Staged line", summary.map_summary)
    failures = lost_lines + _failures("Invoice/vendor", summary.reduce_summary)
    # A line that failed in map reached no invoice, so it counts for itself.
    states = [each.completion_state for each in summary.reduce_summary.keys] + ["FAILED"] * len(lost_lines)
    numbers = {
        "Found": len(states),
        "Processed": len(states) - states.count("PENDING"),
        "Written": sum(1 for _ in summary.output),
        "Errors": len(failures),
    }
    outcome = f"{numbers['Written']:,} written, {numbers['Errors']:,} failed"
    if preview:
        outcome = f"would try to bill {numbers['Found']:,} invoices"
    if summary.input_summary.error:
        outcome = "the input could not be read"
        failures.append(f"Input: {_reason(summary.input_summary.error)}")
    body = [*(f"{label}: {number:,}" for label, number in numbers.items()), "", *failures[:FAILURES_LISTED]]
    if len(failures) > FAILURES_LISTED:
        body.append(f"And {len(failures) - FAILURES_LISTED:,} more.")
    log.audit(f"{subject}: {outcome}", numbers)
    owner = _employee()
    email.send(owner, owner, f"{subject}: {outcome}", "\n".join(body).strip())


def _failures(what: str, stage: StageSummary) -> list[str]:
    # The iterator has every attempt, even those of keys that then succeeded.
    last_errors = {each.key: each.error for each in stage.errors}
    return [f"{what} {key}: {_reason(last_errors[key])}" for key in failed_keys(stage)]


def _reason(serialised: str) -> str:
    return "{message} ({name})".format_map(json.loads(serialised))


def _employee() -> str:
    found = search.create("employee", [["externalid", "is", EMPLOYEE]]).run().get_range(0, 1)
    if not found:
        raise error.create("NO_BILLING_OWNER", f"No employee has the external ID {EMPLOYEE}.")
    return found[0].id
