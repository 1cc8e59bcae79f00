from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "mocknetsuite.records"

    def ready(self) -> None:
        from mocknetsuite.records import schema
        from mocknetsuite.records.standard import (
            bills,
            cases,
            entities,
            items,
            lists,
            orders,
            payments,
            sales,
            stock,
            transactions,
        )

        for module in (lists, cases, entities, items, transactions, bills, orders, stock, sales, payments):
            schema.register(*module.TYPES)
