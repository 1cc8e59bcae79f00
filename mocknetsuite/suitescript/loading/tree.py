"""A project's folder on the disk. Nothing outside it is read."""

import os
from pathlib import Path, PurePosixPath

from mocknetsuite import db
from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading import limits

#: A file or a folder, by its path from the top of the project.
Name = PurePosixPath
TOP = Name()


def is_clutter(part: str) -> bool:
    return part.startswith(".") or part in ("node_modules", "__MACOSX")


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename} cannot be read: {error.strerror}.")


class Tree:
    def __init__(self, top: Path) -> None:
        self._top = top.resolve()
        self._contents: dict[Name, bytes] = {}
        self._bytes_read = 0

    @property
    def contents(self) -> dict[str, bytes]:
        """Of the files that have been read."""
        return {str(name): content for name, content in sorted(self._contents.items())}

    def has_file(self, name: Name) -> bool:
        return os.path.isfile(self._top / name)  # noqa: PTH113 (Path.is_file raises for some names)

    def has_folder(self, name: Name) -> bool:
        return os.path.isdir(self._top / name)  # noqa: PTH112

    def files(self, under: Name) -> list[Name]:
        """Links to folders are not followed."""
        found: list[Name] = []
        if not (self.has_folder(under) and self._holds(under)):
            return found
        for folder, folders, files in os.walk(self._top / under, onerror=_refuse):
            here = Name(Path(folder).relative_to(self._top))
            too_deep = len(str(here)) > limits.PATH_LENGTH
            folders[:] = [name for name in folders if not (too_deep or is_clutter(name))]
            found += [here / name for name in files if not is_clutter(name)]
            limits.check_count(found)
        return sorted(filter(self.has_file, found))

    def check_total(self, names: list[Name]) -> None:
        """Refuse a project that is too large before any of it is read."""
        sizes = ((self._top / name).stat().st_size for name in names)
        total = sum(size for size in sizes if size <= limits.FILE_BYTES)
        limits.check_size("The project", total, limits.PROJECT_BYTES)

    def read(self, name: Name) -> bytes:
        if name not in self._contents:
            self._contents[name] = self._read(name)
        return self._contents[name]

    def _read(self, name: Name) -> bytes:
        if len(str(name)) > limits.PATH_LENGTH:
            raise InputError(f"Its path is longer than the limit of {limits.PATH_LENGTH} characters.")
        if db.UNSTORABLE.search(str(name)):
            raise InputError("Its name is not valid UTF-8.")
        if not self._holds(name):
            raise InputError("It is a link that leads out of the project.")
        try:
            size = (self._top / name).stat().st_size
            limits.check_size("The file", size, limits.FILE_BYTES)
            limits.check_size("The project", self._bytes_read + size, limits.PROJECT_BYTES)
            self._bytes_read += size
            return (self._top / name).read_bytes()
        except OSError as error:
            raise InputError(f"It cannot be read: {error.strerror}.") from None

    def _holds(self, name: Name) -> bool:
        return Path(os.path.realpath(self._top / name)).is_relative_to(self._top)
