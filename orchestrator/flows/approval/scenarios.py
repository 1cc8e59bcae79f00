"""What happens to the flow in a rehearsal."""

from collections.abc import Callable, Mapping

from mocknetsuite.account.roles import Identity
from mocknetsuite.records import store
from orchestrator.flows.approval import checks, data, tool
from orchestrator.flows.approval.checks import Books
from orchestrator.flows.approval.models import Selection
from orchestrator.rehearsal.flow import Scenario
from orchestrator.rehearsal.options import Option
from orchestrator.rehearsal.rehearsal import Rehearsal


def _approve_in_bulk(rehearsal: Rehearsal) -> Books:
    options, random = rehearsal.options, rehearsal.random
    kinds = data.intercompany_or_not(options["records"], options["intercompany"], random)
    reports = data.add_reports(rehearsal.making("expense reports", kinds), random)
    approver = Identity(store.ensure("employee", "approver", {"entityid": "Approver"}), "Approver")
    return Books(tool.start(reports, approver, options["lanes"]), reports)


def _progress(books: Books) -> float:
    return 1 - books.bulk.selections.filter(outcome=Selection.Outcome.WAITING).count() / len(books.report_ids)


def _scenario(
    name: str, description: str, play: Callable[[Rehearsal], Books], options: Mapping[str, Option]
) -> Scenario[Books]:
    return Scenario(
        id=name,
        description=description,
        play=play,
        checks=checks.CHECKS,
        options=options,
        figures=checks.figures,
        progress=_progress,
    )


SCENARIOS = [_scenario("bulk", "hundreds of reports are approved at once", _approve_in_bulk, {})]
