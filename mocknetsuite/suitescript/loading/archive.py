"""Unpacking a zip of a project."""

import shutil
import stat
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading import layout, limits
from mocknetsuite.suitescript.loading.project import Remark
from mocknetsuite.suitescript.loading.tree import is_clutter

# zipfile raises RuntimeError for a password, and ValueError for some damage.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def unpack(zipped: IO[bytes], into: Path) -> list[Remark]:
    """Write its files into an empty folder, and return those that were left out."""
    try:
        with ZipFile(zipped) as archive:
            entries = _entries(archive)
            skipped = {name: reason for name, entry in entries.items() if (reason := _objection(entry))}
            wanted = {name: entry for name, entry in entries.items() if name not in skipped}
            # zipfile stops at an entry's stated size, so these sizes hold even if they are false.
            total = sum(entry.file_size for entry in wanted.values())
            limits.check_size("Unpacked, the zip", total, limits.PROJECT_BYTES)
            for name, entry in wanted.items():
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(entry) as source, (into / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
    except _UNREADABLE as error:
        problem = getattr(error, "strerror", None) or error
        raise InputError(f"The zip cannot be unpacked: {problem}.") from None
    return [Remark(str(name), reason) for name, reason in skipped.items()]


def _entries(archive: ZipFile) -> dict[PurePosixPath, ZipInfo]:
    entries = {}
    for entry in archive.infolist():
        # Some Windows tools write backslashes.
        written = PureWindowsPath(entry.filename)
        if written.anchor or ".." in written.parts:
            raise InputError(f"The zip holds {entry.filename!r}, which leads out of the project.")
        if len(entry.filename) > limits.PATH_LENGTH:
            raise InputError(
                f"The zip holds a path longer than the limit of {limits.PATH_LENGTH} characters."
            )
        if (
            written.parts
            and not entry.filename.endswith(("/", "\\"))
            and not any(map(is_clutter, written.parts))
        ):
            entries[PurePosixPath(*written.parts)] = entry
    limits.check_count(entries)
    # A zip of a folder has that folder on top, and its name is no part of the project.
    tops = {name.parts[0] if name.parent.name else "" for name in entries}
    top = tops.pop() if len(tops) == 1 and tops.isdisjoint(layout.OWN_FOLDERS) else ""
    return {name.relative_to(top): entry for name, entry in entries.items()}


def _objection(entry: ZipInfo) -> str:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "It is a link."
    # zipfile bounds the memory that it unpacks into for these two methods only.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "It is compressed by a method other than Deflate."
    try:
        limits.check_size("The file", entry.file_size, limits.FILE_BYTES)
    except InputError as error:
        return str(error)
    return ""
