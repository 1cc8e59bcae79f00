from orchestrator.flows.queue import customization, data
from orchestrator.flows.queue.scenarios import OPTIONS, SCENARIOS
from orchestrator.flows.queue.scripts import hardened, naive, patched
from orchestrator.rehearsal.flow import Flow, Variant

FLOW = Flow(
    id="queue",
    title="requests that collide or vanish",
    incident=(
        "Saving a purchase order submits a job that writes its due date on its items as their ETA. In a "
        "rush the runs overwrite each other, and a request that finds every deployment busy vanishes."
    ),
    variants={
        "naive": Variant("submits the job from the user event, and ignores a busy error", naive),
        "patched": Variant("saves a queue record, and has each run wake a helper for the next", patched),
        "hardened": Variant("also sweeps on a schedule, and retries and then parks a failure", hardened),
    },
    scenarios=SCENARIOS,
    options=OPTIONS,
    bundle=customization.bundle,
    demo=data.demo,
)
