from django.apps import AppConfig


class CleanupConfig(AppConfig):
    name = "orchestrator.flows.cleanup"

    def ready(self) -> None:
        from orchestrator.flows.cleanup.flow import FLOW
        from orchestrator.rehearsal import flow

        flow.register(FLOW)
