from django.apps import AppConfig


class QueueConfig(AppConfig):
    name = "orchestrator.flows.queue"

    def ready(self) -> None:
        from mocknetsuite.records import schema
        from orchestrator.flows.queue.customization import QUEUE_RECORD
        from orchestrator.flows.queue.flow import FLOW
        from orchestrator.rehearsal import flow

        schema.register(QUEUE_RECORD)
        flow.register(FLOW)
