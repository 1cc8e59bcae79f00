from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "orchestrator.engine"
