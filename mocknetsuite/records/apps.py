from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "mocknetsuite.records"

    def ready(self) -> None:
        from mocknetsuite.records import schema
        from mocknetsuite.records.standard import entities, items, lists, orders, transactions

        schema.register(*lists.TYPES, *entities.TYPES, *items.TYPES, *transactions.TYPES, *orders.TYPES)
