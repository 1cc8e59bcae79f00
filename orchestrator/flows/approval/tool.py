"""The bulk approval tool. It counts each transition that it fires, and never reads a report back."""

from collections.abc import Sequence
from contextlib import suppress

from mocknetsuite import db, quick, world
from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import search, workflow
from mocknetsuite.records.standard.transactions import PENDING_APPROVAL
from mocknetsuite.scripting import session, steps
from orchestrator.engine import actors
from orchestrator.flows.approval.customization import APPROVE, REPORT_WORKFLOW
from orchestrator.flows.approval.models import BulkApproval, Selection

LANES = 4


def start(report_ids: Sequence[int], by: Identity, lanes: int = LANES, delay: float = 0) -> BulkApproval:
    with db.transaction():
        bulk = BulkApproval.objects.create(started_at=world.now(), started_by=by.name)
        Selection.objects.bulk_create(
            Selection(bulk=bulk, report=report_id, lane=index % lanes)
            for index, report_id in enumerate(report_ids)
        )
        for lane in range(min(lanes, len(report_ids))):
            actors.start(f"{bulk}, lane {lane + 1}", work_through, by, bulk=bulk.pk, lane=lane, delay=delay)
    return bulk


@actors.routine
def work_through(bulk: int, lane: int, delay: float) -> None:
    steps.stall(delay)
    waiting = Selection.objects.filter(bulk=bulk, lane=lane, outcome=Selection.Outcome.WAITING)
    for selection_id, report_id in list(waiting.order_by("id").values_list("id", "report")):
        outcome = _approve(report_id)
        with session.current().transaction():
            quick.update(Selection(pk=selection_id), outcome=outcome)


def _approve(report_id: int) -> Selection.Outcome:
    status = search.lookup_fields("expensereport", report_id, ["approvalstatus"]).get("approvalstatus")
    if not status or status[0]["value"] != str(PENDING_APPROVAL):
        return Selection.Outcome.SKIPPED
    with suppress(SuiteScriptError):
        workflow.trigger("expensereport", report_id, REPORT_WORKFLOW, APPROVE)
    return Selection.Outcome.COUNTED
