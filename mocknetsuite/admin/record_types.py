"""Which record types have pages of their own, and one set of pages for all the others."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path

from mocknetsuite.account.models import Event
from mocknetsuite.admin.parts import list_url, page_url
from mocknetsuite.admin.records import RecordPages
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import models, schema
from mocknetsuite.records.fields import Field
from mocknetsuite.records.standard.transactions import APPROVAL_STATUSES
from mocknetsuite.records.store import INTERNAL_ID
from mocknetsuite.records.types import RecordType
from mocknetsuite.scripting import addresses

MOST_COLUMNS = 6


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


def _own_pages() -> dict[str, type[models.Record]]:
    shown = (model for model in admin.site._registry if issubclass(model, models.Record))
    return {model.record_type: model for model in shown if model.record_type}


def _without_own_pages() -> dict[str, RecordType]:
    own = _own_pages()
    types = schema.record_types().values()
    return {each.id: each for each in types if each.model is models.OtherRecord and each.id not in own}


class TypeFilter(admin.SimpleListFilter):
    title = "type"
    parameter_name = "of"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each.id, each.label) for each in _without_own_pages().values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(type=_chosen_type(request).id)

    def choices(self, changelist: Any) -> Iterator[Any]:
        return islice(super().choices(changelist), 1, None)  # one type at a time, so no "All"


def _chosen_type(request: HttpRequest) -> RecordType:
    # The list's Add link carries the list's own query string along.
    chosen = request.GET.get("of") or QueryDict(request.GET.get("_changelist_filters", "")).get("of", "")
    types = _without_own_pages()
    return types.get(chosen) or next(iter(types.values()))


@admin.register(models.OtherRecord)
class OtherRecordPages(ListPages):
    icon = "table_rows"
    list_filter = (TypeFilter,)

    def get_urls(self) -> list[URLPattern]:
        find = self.admin_site.admin_view(_find_record)
        return [path("find/<slug:record_type>/<slug:number>/", find, name="record"), *super().get_urls()]

    def record_type(self, request: HttpRequest) -> RecordType:
        return _chosen_type(request)

    def columns(self, request: HttpRequest) -> list[Field]:
        fields = self.record_type(request).fields
        return [field for field in fields if not field.column][:MOST_COLUMNS]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        chosen = self.record_type(request)
        tabs = [(each.label, f"?of={each.id}", each is chosen) for each in _without_own_pages().values()]
        return super().changelist_view(request, {"tabs": tabs})


def new_record_url(record_type: RecordType) -> str:
    if model := _own_pages().get(record_type.id):
        return f"{list_url(model)}add/"
    if record_type.id not in _without_own_pages():
        raise Http404
    return f"{list_url(models.OtherRecord)}add/?of={record_type.id}"


def _find_record(request: HttpRequest, record_type: str, number: str) -> HttpResponse:
    """Send a type, or a group of types, and an internal ID to the record's page."""
    try:
        types, record_id = schema.types_in(record_type), INTERNAL_ID.clean(number)
    except SuiteScriptError:
        raise Http404 from None
    record = types[0].model.objects.filter(internalid=record_id, type__in=[each.id for each in types]).first()
    if record:
        url = page_url(_own_pages().get(record.type, types[0].model), record.pk)
        return redirect(addresses.with_params(url, request.GET.dict()))
    if not Event.objects.filter(record_type=record_type, record_id=record_id).exists():
        raise Http404
    messages.info(
        request, f"{types[0].label} {record_id} is no longer there. These are the steps that touched it."
    )
    return redirect(list_url(Event, record_type=record_type, record_id=record_id))
