from importlib import import_module

from django.apps import AppConfig


class ModulesConfig(AppConfig):
    name = "mocknetsuite.n"

    def ready(self) -> None:
        # It registers SuiteQL as Map/Reduce input, and the tables of scripts.
        import_module("mocknetsuite.n.query")
        # It registers files as Map/Reduce input.
        import_module("mocknetsuite.n.file")
