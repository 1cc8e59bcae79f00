"""Files and their bytes."""

from collections.abc import Mapping
from typing import Any

from mocknetsuite import db
from mocknetsuite.account.roles import SYSTEM, Identity
from mocknetsuite.cabinet import folders
from mocknetsuite.cabinet.filetypes import type_of
from mocknetsuite.cabinet.models import Content, File
from mocknetsuite.cabinet.record_types import hold
from mocknetsuite.errors import NotSimulated
from mocknetsuite.records import store

MEGABYTE = 1024 * 1024
#: suitelab's own limit, since it holds a whole file in memory.
MOST_BYTES = 100 * MEGABYTE
MEDIA_PATH = "core/media/media.nl"
URL_PREFIX = f"/{MEDIA_PATH}?id="


def read(path: str) -> bytes | None:
    return content_of(found.pk) if (found := find(path)) else None


def write(path: str, content: bytes) -> int:
    """Make the file and its folders, or overwrite it. Returns its internal ID."""
    *above, name = folders.split(path) or [""]
    with db.transaction():
        return save({"name": name, "folder": folders.ensure(above), "filetype": type_of(name)}, content)


def find(path: str) -> File | None:
    *above, name = folders.split(path) or [""]
    return File.named(name, folders.find(above))


def content_of(file_id: int) -> bytes | None:
    found = Content.objects.filter(pk=file_id).first()
    return bytes(found.data) if found else None


def save(values: Mapping[str, Any], content: bytes, file_id: int | None = None, by: Identity = SYSTEM) -> int:
    """Save a new file or, given its ID, change one. The values are those of its record."""
    check_size(len(content))
    draft = store.filled("file", values)
    with db.transaction():
        hold(folder := draft.values.get("folder"))
        # Reported: a new file replaces the one of the same name in its folder, and takes over its ID.
        if file_id is None and (replaced := File.named(draft.values.get("name") or "", folder)):
            file_id = replaced.pk
        if file_id is not None:
            draft = store.load("file", file_id)
            draft.update(values)
        draft.values["filesize"] = len(content)
        saved = store.save(draft, by).id
        assert saved is not None
        Content(file_id=saved, data=content).save()
    return saved


def url_of(file_id: int) -> str:
    return f"{URL_PREFIX}{file_id}"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise NotSimulated(f"a file of more than {MOST_BYTES // MEGABYTE} MB")
