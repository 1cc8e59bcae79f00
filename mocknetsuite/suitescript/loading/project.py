"""A project that has been read, and is ready to be installed in any account."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.scripting.models import ScriptType
from mocknetsuite.suitescript.loading.sdf.nodes import Node


@dataclass(frozen=True)
class Remark:
    file: str
    reason: str


@dataclass(frozen=True)
class Code:
    """A script's file, and what its source shows."""

    #: Its path in the project, and in the File Cabinet.
    file: str
    path: str
    type: ScriptType
    imports: Sequence[str]
    unsupported: Sequence[str]
    parameters: Sequence[str]
    #: Why it does not load.
    error: SuiteScriptError | None


@dataclass
class Project:
    #: What goes into the File Cabinet, by path.
    files: dict[str, bytes] = field(default_factory=dict)
    #: Each with its SDF object, if it has one.
    scripts: list[tuple[Code, Node | None]] = field(default_factory=list)
    #: The other SDF objects.
    objects: list[Node] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    #: The files that were read, and the part of them that was chosen, from which `read_files` gives it again.
    sources: dict[str, bytes] = field(default_factory=dict)
    chosen: str = "."
