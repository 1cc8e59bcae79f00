"""What the flows' data has in common."""

from django.utils.text import slugify

from mocknetsuite.account.roles import ADMINISTRATOR, Identity
from mocknetsuite.errors import InputError
from mocknetsuite.records import schema, store


def active(type_id: str, record_ids: list[int]) -> list[int]:
    """Those that a new record may point at. A person may have made some inactive."""
    usable = [each for each in record_ids if not store.load(type_id, each).values.get("isinactive")]
    if not usable:
        raise InputError(f"Every {schema.record_type(type_id).label} that the flow uses is inactive.")
    return usable


def employee(name: str, role: int = ADMINISTRATOR) -> Identity:
    """Someone for an actor to be."""
    return Identity(store.ensure("employee", slugify(name), {"entityid": name}), name, role)
