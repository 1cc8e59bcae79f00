from orchestrator.flows.cleanup import customization, data
from orchestrator.flows.cleanup.scenarios import OPTIONS, SCENARIOS
from orchestrator.flows.cleanup.scripts import hardened, naive, patched
from orchestrator.rehearsal.flow import Flow, Variant

FLOW = Flow(
    id="cleanup",
    title="fine in the sandbox, too big in production",
    incident=(
        "A nightly script loads and saves every active vendor to set one field, which most hold already. "
        "It gets through 400 vendors, and with 800 it runs out of usage units before the end."
    ),
    variants={
        "naive": Variant("loads and saves every vendor in one scheduled script", naive),
        "patched": Variant("saves in a Map/Reduce, but loads every vendor in its input stage", patched),
        "hardened": Variant("returns the search as its input, and saves only what would change", hardened),
    },
    scenarios=SCENARIOS,
    options=OPTIONS,
    bundle=customization.bundle,
    demo=data.demo,
)
