"""Roles."""

from mocknetsuite.account.roles import Level, Role
from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading.ledger import Ledger
from mocknetsuite.suitescript.loading.sdf import nodes
from mocknetsuite.suitescript.loading.sdf.nodes import Node

_LEVELS = {level.name: int(level) for level in Level}
_CUSTOM_RECORDS = "LIST_CUSTRECORDENTRY"


def install(node: Node, ledger: Ledger) -> None:
    if not node.id.startswith("customrole"):
        raise InputError("A role's ID begins with customrole.")
    stated = {
        each.text("permkey"): each.choice("permlevel", _LEVELS, 0)
        for each in node.all("permissions/permission")
    }
    permissions = {key.upper(): level for key, level in stated.items() if not nodes.reference(key)}
    by_type = [level for key, level in stated.items() if nodes.reference(key).startswith("customrecord")]
    if max(by_type, default=0) > permissions.get(_CUSTOM_RECORDS, 0):
        permissions[_CUSTOM_RECORDS] = max(by_type)
        ledger.note(node, f"{node.id} has its highest level for a custom record type on all of them.")
    ledger.define(Role, node, {"name": (node.text("name") or node.id)[:100], "permissions": permissions})
