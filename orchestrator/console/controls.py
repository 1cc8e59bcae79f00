"""What the home page's buttons do."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest

from mocknetsuite.errors import InputError
from orchestrator.drivers.live import clock
from orchestrator.rehearsal import flow as flows
from orchestrator.rehearsal import installing
from orchestrator.rehearsal.models import Borrowed
from orchestrator.rehearsal.options import Option


def set_speed(request: HttpRequest) -> None:
    clock.set_speed(posted_number(request, "speed"))


def advance(request: HttpRequest) -> None:
    clock.advance(timedelta(minutes=posted_number(request, "minutes")))


def run_until_quiet(request: HttpRequest) -> None:
    clock.run_until_quiet()


def switch_variant(request: HttpRequest, flow_id: str) -> None:
    flow = flows.named(flow_id)
    if Borrowed.objects.filter(flow=flow.id).exists():
        raise InputError(f"A live rehearsal is using {flow.id}. It puts the variant back when it ends.")
    variant = flow.variant(request.POST.get("variant"))
    installing.switch(flow, variant)
    messages.success(
        request, f"The {flow.id} flow now runs {variant}: it {flow.variants[variant].description}."
    )


def posted_number(request: HttpRequest, name: str) -> int:
    return int(Option(0, "", low=0).parse(name, request.POST.get(name, "")))
