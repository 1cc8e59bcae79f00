"""SuiteScript's API as NetSuite has it, and how much of it the modules here supply."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib import import_module, resources
from pathlib import Path
from types import ModuleType
from typing import Any

#: Its functions take JavaScript's own values apart, so the engine supplies them.
UTIL = "N/util"


class Support(StrEnum):
    SIMULATED = "simulated"
    CAPTURED = "captured"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Module:
    name: str
    functions: list[str]
    properties: list[str]
    others: list[str]
    objects: dict[str, list[str]]
    enums: dict[str, dict[str, Any]]

    @property
    def code(self) -> ModuleType | None:
        return _code(self.name)

    def object_class(self, name: str) -> type | None:
        found = getattr(self.code, name, None)
        return found if isinstance(found, type) else None


@cache
def modules() -> Mapping[str, Module]:
    listed = tomllib.loads(resources.files(__package__).joinpath("catalogue.toml").read_text("utf-8"))
    return {
        name: Module(
            name,
            functions=entry["functions"].split(),
            properties=entry.get("properties", "").split(),
            others=entry.get("others", "").split(),
            objects={kind: methods.split() for kind, methods in entry.get("objects", {}).items()},
            enums={enum: _enum(spellings) for enum, spellings in entry.get("enums", {}).items()},
        )
        for name, entry in listed.items()
    }


def support(module: str, member: str) -> Support | None:
    """Of a module's function or property. None means that NetSuite has no such thing either."""
    if (known := modules().get(module)) is None:
        return Support.UNSUPPORTED
    if member not in (*known.functions, *known.properties):
        return None
    return Support.SIMULATED if module == UTIL else support_in(known.code, member)


def support_in(owner: ModuleType | type | None, member: str) -> Support:
    if (function := implementation(owner, member)) is None:
        return Support.UNSUPPORTED
    return Support.CAPTURED if hasattr(function, "is_captured") else Support.SIMULATED


def unsupported_methods(module: str) -> set[str]:
    """The methods that no object of the module has."""
    if (known := modules().get(module)) is None:
        return set()
    methods = [(known.object_class(kind), name) for kind, names in known.objects.items() for name in names]
    return {name for _, name in methods} - {name for owner, name in methods if implementation(owner, name)}


def methods_of(kind: type) -> set[str]:
    """NetSuite's names for the methods that such an object has there."""
    return {
        method
        for module in modules().values()
        for name, methods in module.objects.items()
        if (listed := module.object_class(name)) and (issubclass(kind, listed) or issubclass(listed, kind))
        for method in methods
    }


def implementation(owner: ModuleType | type | None, member: str) -> Callable[..., Any] | None:
    return api_of(owner).get(folded(member))


@cache
def api_of(owner: ModuleType | type | None) -> dict[str, Callable[..., Any]]:
    """Its `api` functions, by folded name."""
    members = {name: getattr(owner, name, None) for name in dir(owner) if not name.startswith("_")}
    return {folded(name): member for name, member in members.items() if member and hasattr(member, "is_api")}


def folded(name: str) -> str:
    """What a name's spellings in Python and in JavaScript have in common."""
    return name.replace("_", "").lower()


@cache
def _code(name: str) -> ModuleType | None:
    path = re.sub("(?<=[a-z])(?=[A-Z])", "_", name.removeprefix("N/")).lower()
    here = Path(__file__).parent
    exists = (here / f"{path}.py").is_file() or (here / path / "__init__.py").is_file()
    return import_module(f"{__package__}.{path.replace('/', '.')}") if exists else None


def _enum(spellings: Mapping[str, Any]) -> dict[str, Any]:
    def listed(spelling: str) -> list[str]:
        return str(spellings.get(spelling, "")).split()

    return {
        **{key: key for key in listed("same")},
        **{key: folded(key) for key in listed("lower")},
        **{key: folded(key).upper() for key in listed("joined")},
        **{_zone_key(zone): zone for zone in listed("zones")},
        **spellings.get("values", {}),
    }


def _zone_key(zone: str) -> str:
    return re.sub("[/-]", "_", zone.replace("GMT+", "GMT_PLUS_").replace("GMT-", "GMT_MINUS_")).upper()
