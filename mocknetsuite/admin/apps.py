from importlib import import_module

from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "mocknetsuite.admin"
    label = "pages"

    def ready(self) -> None:
        for pages in (
            "record_types",
            "any_record",
            "customization",
            "scripts",
            "searches",
            "workflows",
            "history",
            "outbox",
            "outside",
            "cabinet",
            "tokens",
        ):
            import_module(f"{self.name}.{pages}")
