"""N/workflow."""

from mocknetsuite.scripting import saving
from mocknetsuite.scripting.steps import api


@api
def trigger(record_type: str, record_id: int | str, workflow_id: int | str, action_id: str = "") -> int:
    # Documented: with an actionId, workflow.trigger acts as a click on that button.
    return saving.run_workflow(record_type, record_id, workflow_id, button=action_id)


@api
def initiate(record_type: str, record_id: int | str, workflow_id: int | str) -> int:
    return saving.run_workflow(record_type, record_id, workflow_id, initiate=True)
