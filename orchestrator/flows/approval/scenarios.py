"""What happens to the flow in a rehearsal."""

from functools import partial

from mocknetsuite.scripting.recurrence import REPEATS
from orchestrator.engine import other_teams
from orchestrator.engine.models import Fault
from orchestrator.flows.approval import checks, data, tool
from orchestrator.flows.approval.checks import Books
from orchestrator.flows.approval.models import Selection
from orchestrator.flows.seeding import employee
from orchestrator.rehearsal.flow import Scenario
from orchestrator.rehearsal.options import Option, defaults
from orchestrator.rehearsal.rehearsal import Rehearsal

OPTIONS = {
    "records": Option(400, "expense reports"),
    "intercompany": Option(data.INTERCOMPANY_SHARE, "the share of reports that need a journal", 0, 1),
    "lanes": Option(tool.LANES, "reports that the tool approves at a time", high=32),
    "deployments": Option(10, "on-demand deployments of the Map/Reduce", high=100),
    "sweep_minutes": Option(15, "minutes between sweeps", choices=list(REPEATS)),
    "grace_minutes": Option(10, "how long a sweep leaves a new approval alone", 0, 60),
    "look_back_days": Option(7, "how far back the patched sweep looks", high=365),
    "sweep_limit": Option(25, "the most reports that a patched sweep takes", high=1_000),
}


def _approve_in_bulk(rehearsal: Rehearsal, delay: float = 0) -> Books:
    options, random = rehearsal.options, rehearsal.random
    kinds = data.intercompany_or_not(options["records"], options["intercompany"], random)
    reports = data.add_reports(rehearsal.making("expense reports", kinds), random)
    return Books(tool.start(reports, employee("Approver"), options["lanes"], delay), reports)


def _restart_after_a_journal(rehearsal: Rehearsal) -> Books:
    skip = rehearsal.options["journals_before"]
    rehearsal.arm(
        Fault.Kind.RESTART, after="Record.save", record_type="advintercompanyjournalentry", skip=skip
    )
    return _approve_in_bulk(rehearsal)


def _approve_behind_a_backlog(rehearsal: Rehearsal) -> Books:
    # Within one period a sweep has joined the line, wherever in the period the clock stands.
    other_teams.occupy(rehearsal.options["backlog_minutes"])
    return _approve_in_bulk(rehearsal, delay=60 * (rehearsal.options["sweep_minutes"] + 1))


def _progress(books: Books) -> float:
    return 1 - books.bulk.selections.filter(outcome=Selection.Outcome.WAITING).count() / len(books.report_ids)


_scenario = partial(Scenario, checks=checks.CHECKS, figures=checks.figures, progress=_progress)

SCENARIOS = [
    _scenario(id="bulk", description="hundreds of reports are approved at once", play=_approve_in_bulk),
    _scenario(
        id="restart",
        description="the server restarts between a journal's save and its report's flag",
        play=_restart_after_a_journal,
        options={"journals_before": Option(0, "journals that are saved before the restart", low=0)},
    ),
    _scenario(
        id="backlog",
        description="other teams' jobs hold the processors, and a sweep is queued when the approvals begin",
        play=_approve_behind_a_backlog,
        options={"backlog_minutes": Option(40, "how long those jobs last", high=other_teams.MOST_MINUTES)},
    ),
    _scenario(
        id="quarter-end",
        description="thousands of reports, all intercompany, and an hourly sweep",
        play=_approve_in_bulk,
        options=defaults(OPTIONS, records=10_000, intercompany=1.0, sweep_minutes=60),
    ),
]
