"""Starting the nightly job by hand, and telling which vendors still need it."""

from django.db.models import Q, QuerySet

from mocknetsuite.errors import InputError
from mocknetsuite.records.models import Vendor
from mocknetsuite.scripting import tasks
from mocknetsuite.scripting.models import Deployment, Task
from orchestrator.flows.cleanup.scripts import common


def start() -> Task:
    """Save and Execute, on the installed variant's deployment."""
    deployment = Deployment.objects.filter(
        script__scriptid__in=[common.SCHEDULED, common.MAP_REDUCE], scriptid=common.NIGHTLY, is_deployed=True
    ).first()
    if deployment is None:
        raise InputError("The vendor cleanup is not deployed.")
    return tasks.execute_now(deployment)


def out_of_date(vendors: QuerySet[Vendor]) -> QuerySet[Vendor]:
    has_email = Q(data__has_key="email")
    right = (has_email & _remits(common.BY_EMAIL)) | (~has_email & _remits(common.BY_POST))
    return vendors.filter(isinactive=False).exclude(right)


def _remits(how: str) -> Q:
    # Without the key the comparison is NULL, and so would its negation be.
    return Q(data__has_key=common.REMIT_BY, **{f"data__{common.REMIT_BY}": how})
