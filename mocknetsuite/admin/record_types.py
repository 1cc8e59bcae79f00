"""The record types that have pages of their own."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from mocknetsuite.admin.records import RecordPages
from mocknetsuite.records import models
from mocknetsuite.records.standard.transactions import APPROVAL_STATUSES


class ApprovalFilter(admin.SimpleListFilter):
    title = "approval status"
    parameter_name = "approvalstatus"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(status), label) for status, label in APPROVAL_STATUSES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return (
            queryset.filter(approvalstatus=self.value())
            if self.value() in dict(self.lookup_choices)
            else queryset
        )


class TransactionPages(RecordPages):
    section = "Transactions"
    list_fields: Sequence[str] = ("tranid", "trandate", "entity", "memo", "total", "approvalstatus")
    list_filter: Any = (ApprovalFilter,)
    search_fields = ("title", "memo", "=externalid")


@admin.register(models.ExpenseReport)
class ExpenseReportPages(TransactionPages):
    icon = "receipt_long"


@admin.register(models.IntercompanyJournal, models.JournalEntry)
class JournalPages(TransactionPages):
    icon = "menu_book"
    list_fields = ("tranid", "trandate", "subsidiary", "memo", "total", "externalid")


@admin.register(models.VendorBill)
class VendorBillPages(TransactionPages):
    icon = "request_quote"


@admin.register(models.VendorCredit)
class VendorCreditPages(TransactionPages):
    icon = "undo"
    list_fields = ("tranid", "trandate", "entity", "createdfrom", "total")
    list_filter = ()


@admin.register(models.PurchaseOrder)
class PurchaseOrderPages(TransactionPages):
    icon = "shopping_bag"


@admin.register(models.SalesOrder)
class SalesOrderPages(TransactionPages):
    icon = "shopping_cart"
    list_fields: Sequence[str] = ("tranid", "trandate", "entity", "total", "status")
    list_filter = ()


@admin.register(models.ItemFulfillment)
class FulfillmentPages(TransactionPages):
    icon = "local_shipping"
    can_add = False
    list_fields = ("tranid", "trandate", "entity", "createdfrom", "status")
    list_filter = ()


class ListPages(RecordPages):
    section = "Lists"
    ordering = ("internalid",)


@admin.register(models.Customer, models.Employee, models.Vendor)
class EntityPages(ListPages):
    icon = "badge"
    list_fields: Sequence[str] = ("entityid", "email", "subsidiary", "isinactive", "lastmodifieddate")


@admin.register(models.InventoryItem)
class ItemPages(ListPages):
    icon = "inventory_2"
    list_fields: Sequence[str] = ("itemid", "displayname", "baseprice", "isinactive")


@admin.register(models.Location)
class LocationPages(ListPages):
    icon = "warehouse"
    list_fields = ("name", "subsidiary", "isinactive")


@admin.register(models.Subsidiary)
class SubsidiaryPages(ListPages):
    icon = "account_tree"
    list_fields = ("name", "parent", "country", "isinactive")


@admin.register(models.LedgerAccount)
class AccountPages(ListPages):
    icon = "account_balance"
    list_fields = ("acctnumber", "acctname", "accttype", "isinactive")


@admin.register(models.AccountingPeriod)
class PeriodPages(ListPages):
    icon = "calendar_month"
    list_fields = ("periodname", "startdate", "enddate", "closed", "aplocked", "alllocked")


@admin.register(models.ExpenseCategory)
class CategoryPages(ListPages):
    icon = "category"
    list_fields = ("name", "expenseacct", "isinactive")
