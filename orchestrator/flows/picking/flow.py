from orchestrator.flows.picking import customization, data
from orchestrator.flows.picking.scenarios import OPTIONS, SCENARIOS
from orchestrator.flows.picking.scripts import hardened, naive, patched, scan
from orchestrator.rehearsal.flow import Flow, Variant

FLOW = Flow(
    id="picking",
    title="the same order picked twice",
    incident=(
        "A picker ticks open orders, and a background job prints their tickets and fulfills them. Until its "
        "turn comes an order looks untouched, so a second picker takes it too."
    ),
    variants={
        "naive": Variant("lists every open order", naive),
        "scan": Variant("hides the orders that it finds in an unfinished batch", scan),
        "patched": Variant("ticks each submitted order, and hides it for 30 minutes", patched),
        "hardened": Variant("claims each order under its lock, and gives tickets external IDs", hardened),
    },
    scenarios=SCENARIOS,
    options=OPTIONS,
    bundle=customization.bundle,
    demo=data.demo,
)
