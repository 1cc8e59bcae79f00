from orchestrator.flows.billing import customization, data, scenarios
from orchestrator.flows.billing.scripts import hardened, naive, patched
from orchestrator.rehearsal.flow import Flow, Variant

FLOW = Flow(
    id="billing",
    title="the bill that posts twice",
    incident=(
        "A Map/Reduce saves a vendor bill for each staged invoice, and then marks the invoice's lines. "
        "A server restart between the two runs the key again, so the bill posts twice and the task still "
        "reads Complete."
    ),
    variants={
        "naive": Variant("has no guard, and logs that it is done", naive),
        "patched": Variant("looks for the bill after a restart, and emails its owner four numbers", patched),
        "hardened": Variant("adds an external ID, retries, a commit switch and a wait for staging", hardened),
    },
    scenarios=scenarios.SCENARIOS,
    options=scenarios.OPTIONS,
    bundle=customization.bundle,
    demo=data.demo,
)
