from importlib import import_module

from django.apps import AppConfig


class ModulesConfig(AppConfig):
    name = "mocknetsuite.n"

    def ready(self) -> None:
        from mocknetsuite.n import catalogue
        from mocknetsuite.records import schema

        for module, is_record in [("N/search", False), ("N/record", True)]:
            schema.netsuite_types |= dict.fromkeys(
                catalogue.modules()[module].enums["Type"].values(), is_record
            )
        # It registers SuiteQL as Map/Reduce input, and the tables of scripts.
        import_module("mocknetsuite.n.query")
        # They register files and saved searches as Map/Reduce input.
        import_module("mocknetsuite.n.file")
        import_module("mocknetsuite.n.search")
