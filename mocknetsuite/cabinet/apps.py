from django.apps import AppConfig


class CabinetConfig(AppConfig):
    name = "mocknetsuite.cabinet"
    verbose_name = "File Cabinet"

    def ready(self) -> None:
        from mocknetsuite.cabinet import folders, record_types
        from mocknetsuite.records import opening, schema

        schema.register(record_types.FOLDER, record_types.FILE)
        opening.additions.append(folders.add_standard)
