"""Where a project begins on the disk, and where each of its files goes in the File Cabinet."""

import os
import posixpath
from dataclasses import dataclass
from pathlib import Path

from mocknetsuite.suitescript.loading.tree import TOP, Name, Tree

FILE_CABINET, OBJECTS = "FileCabinet", "Objects"
SCRIPT_FOLDERS = ("SuiteScripts", "SuiteApps")
CABINET_FOLDERS = frozenset({FILE_CABINET, *SCRIPT_FOLDERS})
OWN_FOLDERS = CABINET_FOLDERS | {OBJECTS}

_MARKS = (*CABINET_FOLDERS, "manifest.xml", ".git")


def top_of(path: Path) -> Path:
    """The project's folder. A folder is its own project, unless it is part of a File Cabinet."""
    if path.is_dir():
        inside = (each.parent for each in (path, *path.parents) if each.name in CABINET_FOLDERS)
        top = next(inside, path)
    else:
        marked = (each for each in path.parents if any(os.path.lexists(each / mark) for mark in _MARKS))
        top = next(marked, path.parent)
    return top.parent if top.name == FILE_CABINET else top


@dataclass(frozen=True)
class Mount:
    """A folder of the project, and the folder of the File Cabinet that it stands for."""

    folder: Name = TOP
    at: str = "/SuiteScripts"

    def path_of(self, name: Name) -> str:
        return str(self.at / name.relative_to(self.folder))

    def name_at(self, path: str) -> Name | None:
        absolute = Name(posixpath.normpath(f"/{path.lstrip('/')}"))
        return self.folder / absolute.relative_to(self.at) if absolute.is_relative_to(self.at) else None


def mount_of(tree: Tree, name: Name) -> Mount:
    folders = list(reversed(name.parents))
    roots = [folder for folder in folders if folder.name == FILE_CABINET] or [
        # The top of the File Cabinet holds only folders.
        folder
        for folder in folders[:-1]
        if _holds_scripts(tree, folder)
    ]
    return Mount(roots[0], "/") if roots else Mount()


def mount_for_object(tree: Tree, name: Name) -> Mount:
    """Where the paths in an SDF object lead."""
    for folder in name.parents:
        if tree.has_folder(folder / FILE_CABINET):
            return Mount(folder / FILE_CABINET, "/")
        if _holds_scripts(tree, folder):
            return Mount(folder, "/")
    return Mount()


def _holds_scripts(tree: Tree, folder: Name) -> bool:
    return any(tree.has_folder(folder / each) for each in SCRIPT_FOLDERS)


def in_cabinet(name: Name) -> bool:
    return not CABINET_FOLDERS.isdisjoint(name.parent.parts)


def is_script(name: str) -> bool:
    return name.lower().endswith(".js")


def is_object(name: Name) -> bool:
    # A .template.xml is the body of a template, whose object is beside it.
    if name.suffix.lower() != ".xml" or name.stem.endswith(".template") or FILE_CABINET in name.parts:
        return False
    return OBJECTS in name.parts or (name.name.startswith("cust") and not in_cabinet(name))


def is_test(name: Name) -> bool:
    folders = {part.lower() for part in name.parent.parts}
    # Inside a File Cabinet, a folder named Test is as likely to hold scripts that are being tried out.
    usual = {"__tests__", "__mocks__", *(() if in_cabinet(name) else ("test", "tests"))}
    return bool(folders & usual) or name.stem.endswith((".test", ".spec"))
