from django.apps import AppConfig


class PickingConfig(AppConfig):
    name = "orchestrator.flows.picking"

    def ready(self) -> None:
        from mocknetsuite.records import schema
        from orchestrator.flows.picking.flow import FLOW
        from orchestrator.flows.picking.record_types import TYPES
        from orchestrator.rehearsal import flow

        schema.register(*TYPES)
        flow.register(FLOW)
