from django.apps import AppConfig


class ApprovalConfig(AppConfig):
    name = "orchestrator.flows.approval"

    def ready(self) -> None:
        from orchestrator.flows.approval.flow import FLOW
        from orchestrator.rehearsal import flow

        flow.register(FLOW)
