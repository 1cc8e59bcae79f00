"""What can be loaded: a folder, a zip or one script, from the disk or from an upload."""

import os
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO

from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading import archive, layout, limits
from mocknetsuite.suitescript.loading.project import Project, Remark
from mocknetsuite.suitescript.loading.reading import Reader
from mocknetsuite.suitescript.loading.tree import TOP, Name, Tree

_WHAT_LOADS = "Give an SDF project, a folder of scripts, a zip of either, or one .js file."


def read(path: Path) -> Project:
    try:
        # Path.resolve would raise RuntimeError for a loop of links.
        path = Path(os.path.realpath(path, strict=True))
        if path.is_file() and path.suffix.lower() == ".zip":
            with path.open("rb") as zipped:
                return read_upload(path.name, zipped)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if not (path.is_dir() or (path.is_file() and layout.is_script(path.name))):
        raise InputError(f"{path} cannot be loaded. {_WHAT_LOADS}")
    top = layout.top_of(path)
    return _read(top, Name(path.relative_to(top)))


def read_upload(name: str, content: IO[bytes]) -> Project:
    """Read a zip, or one script that has no project around it."""
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    with TemporaryDirectory() as folder:
        if name.lower().endswith(".zip"):
            limits.check_size("The zip", size, limits.ZIP_BYTES)
            return _read(Path(folder), TOP, *archive.unpack(content, Path(folder)))
        if not layout.is_script(name) or len(name.encode()) > 255:
            raise InputError(f"{name} cannot be loaded. {_WHAT_LOADS}")
        limits.check_size(name, size, limits.FILE_BYTES)
        (Path(folder) / Name(name).name).write_bytes(content.read())
        return _read(Path(folder), Name(Name(name).name))


def read_files(files: Mapping[str, bytes], chosen: str = ".") -> Project:
    """Read a project that is in memory, by each file's path in it."""
    limits.check_count(files)
    for name in (*files, chosen):
        if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
            raise InputError(f"The project holds {name!r}, which leads out of it.")
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            try:
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            except (OSError, ValueError, RecursionError):
                raise InputError(
                    f"The project holds {name[:300]!r}, which cannot be a file's name."
                ) from None
        return _read(Path(folder), Name(chosen))


def _read(top: Path, chosen: Name, *skipped: Remark) -> Project:
    project = Project(skipped=list(skipped))
    Reader(tree := Tree(top), chosen, project).read()
    project.sources, project.chosen = tree.contents, str(chosen)
    if not (project.scripts or project.objects or project.skipped):
        raise InputError(f"Nothing there has an @NScriptType tag or is an SDF object. {_WHAT_LOADS}")
    return project
