"""Snapshots: the sandbox, saved under a name in the data folder."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from filelock import FileLock

from mocknetsuite.errors import InputError
from mocknetsuite.outages import full_disk
from orchestrator import datafolder
from orchestrator.rehearsal import borrowing, copying
from orchestrator.rehearsal.snapshots import files, replacing

LONGEST_NAME = 60
_NAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{LONGEST_NAME - 1}}}")
_REPLACED = "before-restore-"
_BORROWED = "A live rehearsal or run is using the sandbox. Try again when it has ended."


@dataclass(frozen=True)
class Snapshot:
    name: str
    #: In real time.
    saved_at: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_FOLDER, "snapshots")


def listed() -> list[Snapshot]:
    """The newest first."""
    stats = {file.stem: file.stat() for file in folder().glob("*.sqlite3") if file.is_file()}
    found = [
        Snapshot(name, datetime.fromtimestamp(stat.st_mtime, UTC), stat.st_size)
        for name, stat in stats.items()
        if _NAME.fullmatch(name)
    ]
    return sorted(found, key=lambda each: each.saved_at, reverse=True)


def save(name: str, *, replace: bool = False) -> None:
    file = _file(name)
    with _workspace() as workspace:
        if file.exists() and not replace:
            raise InputError(
                f"There is already a snapshot {name!r}. Choose another name, or ask to replace it."
            )
        files.create(unfinished := workspace / "saving")
        with copying.at_one_moment(connections[DEFAULT_DB_ALIAS]):
            files.fill(unfinished)
        unfinished.replace(file)


def restore(name: str) -> str:
    """Returns the name under which it first saved what it replaced."""
    file = _existing(name)
    with (
        _workspace() as workspace,
        files.brought_up_to_date(file, workspace / "restoring") as (snapshot, saved_at),
    ):
        replaced = _next_name()
        files.create(unfinished := workspace / "saving")
        # In one transaction, so that nothing is written between the save and the restore.
        with replacing.nobody_else_writing():
            files.fill(unfinished)
            unfinished.replace(_file(replaced))
            replacing.replace_with(snapshot, saved_at)
    return replaced


def delete(name: str) -> None:
    file = _existing(name)
    with _reporting_the_disk():
        file.unlink()


def _file(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"A snapshot's name is up to {LONGEST_NAME} letters, digits, dots, hyphens and underscores, "
            "and begins with a letter or a digit."
        )
    return folder() / f"{name}.sqlite3"


def _existing(name: str) -> Path:
    if (file := _file(name)).is_file():
        return file
    if names := [each.name for each in listed()]:
        raise InputError.unknown("snapshot", name, names)
    raise InputError(f"There is no snapshot {name!r}, nor any other in {folder()}.")


def _next_name() -> str:
    taken = [re.fullmatch(rf"{_REPLACED}(\d+)", each.name, re.IGNORECASE) for each in listed()]
    return f"{_REPLACED}{max((int(match[1]) for match in taken if match), default=0) + 1}"


@contextmanager
def _workspace() -> Iterator[Path]:
    """A folder for unfinished files, which one process has at a time. What a crash left in it goes."""
    workspace = folder() / ".unfinished"
    with _reporting_the_disk():
        datafolder.create(settings.DATA_FOLDER)
        datafolder.create(folder())
        with FileLock(folder() / ".lock", mode=0o600), borrowing.one_at_a_time(_BORROWED):
            borrowing.put_back()
            shutil.rmtree(workspace, ignore_errors=True)
            datafolder.create(workspace)
            try:
                yield workspace
            finally:
                shutil.rmtree(workspace)


@contextmanager
def _reporting_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = full_disk(error) or f"{error.strerror}."
        raise InputError(f"The snapshots in {folder()} cannot be used. {cause}") from None
