from django.apps import AppConfig


class BillingConfig(AppConfig):
    name = "orchestrator.flows.billing"

    def ready(self) -> None:
        from orchestrator.flows.billing.flow import FLOW
        from orchestrator.rehearsal import flow

        flow.register(FLOW)
