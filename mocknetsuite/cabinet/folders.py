"""Folders, by path. A path starts at the top of the File Cabinet, with or without a slash."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence

from mocknetsuite import db
from mocknetsuite.cabinet import numbering
from mocknetsuite.cabinet.models import Folder
from mocknetsuite.cabinet.record_types import hold
from mocknetsuite.records import store

# Assumed: the standard folders, and their internal IDs. SuiteScripts is -15.
STANDARD = {
    -4: "Images",
    -9: "Templates",
    -10: "Attachments Received",
    -14: "Attachments to Send",
    -15: "SuiteScripts",
    -16: "SuiteBundles",
    -19: "SuiteApps",
    -100: "Web Site Hosting Files",
}


def add_standard() -> None:
    for folder_id in sorted(STANDARD.keys() - Folder.objects.filter(pk__lt=0).values_list("pk", flat=True)):
        create(STANDARD[folder_id], None, folder_id)


def create(name: str, parent: int | None, chosen_id: int | None = None) -> int:
    with numbering.next_id(Folder, chosen_id):
        return store.create("folder", {"name": name, "parent": parent})


def split(path: str) -> list[str]:
    """The names along a path. `..` stops at the top."""
    return [name for name in posixpath.normpath(f"/{db.storable(path)}").split("/") if name]


def find(names: Sequence[str]) -> int | None:
    folder = None
    for name in names:
        if not (found := Folder.named(name, folder)):
            return None
        folder = found.pk
    return folder


def ensure(names: Sequence[str]) -> int | None:
    """The folder at the end of these names, made as far as it is missing."""
    if known := find(names):
        return known
    folder = None
    with db.transaction():
        for name in names:
            hold(folder)
            found = Folder.named(name, folder)
            folder = found.pk if found else create(name, folder)
    return folder


def trail(folder_id: int | None) -> list[Folder]:
    """The folders from the top down to this one."""
    found: list[Folder] = []
    while folder := Folder.objects.filter(pk=folder_id).first():
        found.insert(0, folder)
        folder_id = folder.folder
    return found


def below(folder_ids: Iterable[str]) -> list[str]:
    """The IDs of all the folders inside these, at any depth."""
    inside = defaultdict(list)
    for pk, parent in Folder.objects.exclude(folder=None).order_by("pk").values_list("pk", "folder"):
        inside[str(parent)].append(str(pk))
    found = [pk for folder_id in folder_ids for pk in inside.pop(folder_id, ())]
    for folder_id in found:
        found += inside.pop(folder_id, ())
    return found


def path_of(folder_id: int | None, name: str) -> str:
    """The absolute path of what has that name in the folder."""
    return "/".join(["", *(folder.name for folder in trail(folder_id)), name])
