from django.apps import AppConfig


class RehearsalConfig(AppConfig):
    name = "orchestrator.rehearsal"
