"""Putting a variant of a flow into the account."""

from random import Random

from django.db.models import Model, QuerySet

from mocknetsuite import db
from mocknetsuite.records.models import Entity, Transaction
from mocknetsuite.scripting import bundles
from mocknetsuite.scripting.models import Deployment, Loaded, Script
from mocknetsuite.scripting.session import Session, acting
from orchestrator.rehearsal.flow import DEFAULT_VARIANT, Flow, Rehearsable, all_flows
from orchestrator.rehearsal.models import Installation
from orchestrator.rehearsal.options import Options


def installed_variant(flow: Flow) -> str | None:
    return Installation.objects.filter(flow=flow.id).values_list("variant", flat=True).first()


def deployments_of(flow: Rehearsable) -> QuerySet[Deployment]:
    return Deployment.objects.filter(script__scriptid__in=flow.script_ids).select_related("script")


def customization_of(flow: Flow) -> list[Model]:
    """Every row that installing any of its variants may change."""
    keys = dict.fromkeys(key for variant in flow.variants for key in flow.default_bundle(variant).rows())
    return [
        *(row for key in keys if key.model is not Deployment and (row := key.find())),
        *deployments_of(flow),
    ]


def switch(flow: Flow, variant: str) -> None:
    """Install a variant, and keep what people changed on its deployments."""
    with db.transaction():
        before = installed_variant(flow)
        replacing = flow.default_bundle(before) if before else None
        bundles.install(flow.default_bundle(flow.variant(variant)), replacing)
        Installation(flow.id, variant).save()


def install_exactly(flow: Flow, variant: str, options: Options) -> None:
    """Install a variant with these options and nothing else deployed, as a rehearsal needs it."""
    bundle = flow.bundle(variant, options)
    wanted = bundle.rows()
    with db.transaction():
        bundles.install(bundle)
        for deployment in deployments_of(flow):
            if bundles.Key(Deployment, deployment.scriptid, deployment.script.scriptid) not in wanted:
                deployment.is_deployed = False
                deployment.save()
        Installation(flow.id, variant).save()


def is_empty() -> bool:
    return not any(model.objects.exists() for model in (Script, Loaded, Transaction, Entity))


def add_demo() -> bool:
    """Fill an account that has nothing else. Returns whether it did."""
    with acting(Session("Demo")), db.transaction():
        db.lock("demo")
        if not is_empty():
            return False
        for flow in all_flows():
            switch(flow, DEFAULT_VARIANT)
            flow.demo(Random(flow.id))
    return True
