"""The flow's pages: sales orders, pick batches and pick tickets. The picking list itself is the Suitelet."""

from collections import defaultdict
from contextlib import suppress
from random import Random
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, reverse
from django.utils.html import format_html, format_html_join

from mocknetsuite.admin.acting import OPERATE, button_path, did, person
from mocknetsuite.admin.hosting.suitelets import url_of
from mocknetsuite.admin.parts import Button, Panel, badge, link, list_url, page_link, page_url
from mocknetsuite.admin.record_types import SalesOrderPages
from mocknetsuite.admin.records import RecordPages
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.models import ItemFulfillment, Record, SalesOrder
from mocknetsuite.records.standard.orders import SALES_ORDER_STATUSES
from orchestrator.flows.pages import variant_note
from orchestrator.flows.picking import data, printing, screen
from orchestrator.flows.picking.flow import FLOW
from orchestrator.flows.picking.models import PickBatch, PickTicket
from orchestrator.flows.picking.scripts import common

MORE_ORDERS = 100


class PickingPages(RecordPages):
    section = "Flows"
    flow = FLOW.id

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        buttons = []
        if request.user.has_perm(OPERATE):
            with suppress(SuiteScriptError):  # it is not deployed
                buttons.append(Button("Pick orders", url_of(screen.deployment()), primary=True, link=True))
        if request.user.has_perm("records.add_salesorder"):
            buttons.append(Button(f"Add {MORE_ORDERS} open orders", reverse("admin:add_open_orders")))
        return buttons

    def list_note(self, request: HttpRequest) -> str:
        if not (twice := PickTicket.orders_picked_twice().count()):
            return format_html("{} No order was picked twice.", variant_note(FLOW))
        tickets = link(list_url(PickTicket, picked="twice"), badge(f"Orders picked twice: {twice}", "bad"))
        return format_html("{} {}", variant_note(FLOW), tickets)


admin.site.unregister(SalesOrder)


@admin.register(SalesOrder)
class OrderPages(PickingPages, SalesOrderPages):
    list_fields = (*SalesOrderPages.list_fields, common.QUEUED, common.CLAIMED_BY)

    def get_urls(self) -> list[URLPattern]:
        add = button_path("add-open/", "add_open_orders", "records.add_salesorder", self._add_open)
        return [add, *super().get_urls()]

    def _add_open(self, request: HttpRequest) -> None:
        with person(request):
            data.add_orders(range(MORE_ORDERS), Random(SalesOrder.objects.count()))
        did(request, f"Added {MORE_ORDERS} open orders.")


@admin.register(PickBatch)
class BatchPages(PickingPages):
    icon = "checklist"
    live = True
    can_add = False
    list_fields = (common.BATCH_STATUS, common.BATCH_ORDERS, "created")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["title", *super().get_list_display(request)]

    def buttons(self, request: HttpRequest, obj: Record) -> list[Button]:
        return [*_print_button(request, "Print tickets", batch=obj.pk), *super().buttons(request, obj)]

    def panels(self, request: HttpRequest, obj: Any) -> list[Panel]:
        return [_orders_of(obj), *super().panels(request, obj)]


class TwiceFilter(admin.SimpleListFilter):
    title = "order"
    parameter_name = "picked"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("twice", "Picked twice")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() != "twice":
            return queryset
        return queryset.filter(pk__in=PickTicket.of_orders_picked_twice())


@admin.register(PickTicket)
class TicketPages(PickingPages):
    icon = "confirmation_number"
    live = True
    can_add = False
    list_fields = ("name", common.TICKET_BATCH, "created")
    list_filter = (TwiceFilter,)

    def get_urls(self) -> list[URLPattern]:
        return [*printing.urls(), *super().get_urls()]

    def list_note(self, request: HttpRequest) -> str:
        # The count would only link to this same list, and costs a pass over every ticket.
        listed = request.GET.get(TwiceFilter.parameter_name) == "twice"
        return variant_note(FLOW) if listed else super().list_note(request)

    def buttons(self, request: HttpRequest, obj: Record) -> list[Button]:
        return [*_print_button(request, "Print", internalid=obj.internalid), *super().buttons(request, obj)]


def _print_button(request: HttpRequest, label: str, **which: int) -> list[Button]:
    url = reverse("admin:print_tickets", kwargs=which)
    return [Button(label, url, primary=True, link=True)] if request.user.has_perms(printing.NEEDS) else []


def _orders_of(batch: PickBatch) -> Panel:
    tickets, fulfillments = defaultdict(list), defaultdict(list)
    for ticket in PickTicket.objects.filter(order__in=batch.order_ids).order_by("pk"):
        tickets[ticket.order].append(link(page_url(PickTicket, ticket.pk), f"Batch {ticket.batch}'s"))
    for fulfillment in ItemFulfillment.objects.filter(createdfrom__in=batch.order_ids).order_by("pk"):
        fulfillments[fulfillment.createdfrom].append(page_link(fulfillment))
    rows = [
        [
            page_link(order),
            badge(SALES_ORDER_STATUSES[order.status]),
            _joined(tickets[order.pk]),
            _joined(fulfillments[order.pk]),
            badge("Picked twice", "bad") if len(tickets[order.pk]) > 1 else "",
        ]
        for order in SalesOrder.objects.filter(pk__in=batch.order_ids).order_by("pk")
    ]
    return Panel("Orders", ["Order", "Status", "Tickets", "Fulfillment", "Problem"], rows, "It holds none.")


def _joined(links: list[Any]) -> str:
    return format_html_join(", ", "{}", zip(links))
