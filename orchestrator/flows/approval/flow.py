from orchestrator.flows.approval import customization, data
from orchestrator.flows.approval.scenarios import OPTIONS, SCENARIOS
from orchestrator.flows.approval.scripts import hardened, naive, patched
from orchestrator.rehearsal.flow import Flow, Variant

FLOW = Flow(
    id="approval",
    title="a bulk approval that undoes itself",
    incident=(
        "Approving an expense report queues a task to post its intercompany journal, and writes on the "
        "report if the queue is full. That write makes the approval's own save stale, so the report stays "
        "pending."
    ),
    variants={
        "naive": Variant("writes the queue's error to the report", naive),
        "patched": Variant("writes nothing, and sweeps up the reports that found no deployment", patched),
        "hardened": Variant("gives each journal an external ID, and sweeps with no cut-off", hardened),
    },
    scenarios=SCENARIOS,
    options=OPTIONS,
    bundle=customization.bundle,
    demo=data.demo,
)
