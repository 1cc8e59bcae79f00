"""Values as SDF writes them."""

from mocknetsuite.account.models import Role
from mocknetsuite.errors import InputError
from mocknetsuite.scripting.models import Deployment, Loaded, Script
from mocknetsuite.suitescript.loading.sdf.nodes import reference

_ACCOUNT_SPECIFIC = "[ACCOUNT_SPECIFIC_VALUE]"
#: What the ledger calls a list's values and a record type's instances.
INSTANCE = "instance"


def resolved(text: str) -> str:
    """Text in which a reference has become the internal ID of what it leads to."""
    if _ACCOUNT_SPECIFIC in text:
        raise InputError("Its value belongs to the account that it was exported from.")
    parts = [reference(part.strip()) for part in text.split("|")]
    return "|".join(str(_internal_id(name)) for name in parts) if all(parts) else text


def _internal_id(name: str) -> int:
    script, _, deployment = name.partition(".")
    for ids in (
        Loaded.objects.filter(kind=INSTANCE, name=name).values_list("row_id", flat=True),
        Role.objects.filter(scriptid=name).values_list("pk", flat=True),
        Script.objects.filter(scriptid=name).values_list("pk", flat=True),
        Deployment.objects.filter(script__scriptid=script, scriptid=deployment).values_list("pk", flat=True),
    ):
        if (found := ids.first()) is not None:
            return int(found)
    raise InputError(f"It refers to {name}, which the account does not have.")
