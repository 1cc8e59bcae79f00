"""An SFTP server, whose files are those of one folder in the File Cabinet."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from mocknetsuite.cabinet import files, folders
from mocknetsuite.cabinet.filetypes import type_of
from mocknetsuite.cabinet.models import File, Folder
from mocknetsuite.cabinet.record_types import hold
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.outside.models import fits
from mocknetsuite.records import store

#: The names from the server's root down.
Path = Sequence[str]


@dataclass(frozen=True)
class Listed:
    directory: bool
    name: str
    size: int
    last_modified: datetime


@dataclass(frozen=True)
class Server:
    # Reported: which error each operation gets when its file or directory is missing, or is in the way.
    root: Path
    make_directories: bool = False

    def directory(self, path: Path, error: str) -> int | None:
        found = (folders.ensure if self.make_directories or not path else folders.find)([*self.root, *path])
        if found is None:
            raise SuiteScriptError(
                error,
                f"The server has no directory {_shown(path)}. "
                f"It is the folder {_shown([*self.root, *path])} in the File Cabinet.",
            )
        return found

    def put(self, path: Path, content: bytes, *, replace: bool) -> None:
        folder, name = self._place(path, "FTP_NO_SUCH_FILE_OR_DIRECTORY")
        if Folder.named(name, folder) or (File.named(name, folder) and not replace):
            raise SuiteScriptError("FTP_FILE_ALREADY_EXISTS", f"{_shown(path)} already exists.")
        files.save({"name": name, "folder": folder, "filetype": type_of(name)}, content)

    def get(self, path: Path) -> bytes:
        return files.content_of(self._file(path).pk) or b""

    def remove_file(self, path: Path) -> None:
        store.delete(store.load("file", self._file(path).pk))

    def make_directory(self, path: Path) -> None:
        folder, name = self._place(path, "FTP_DIRECTORY_NOT_FOUND")
        if _entry(name, folder):
            # Assumed: a server denies a directory that is already there.
            raise SuiteScriptError("FTP_PERMISSION_DENIED", f"{_shown(path)} already exists.")
        folders.create(name, folder)

    def remove_directory(self, path: Path) -> None:
        self._place(path, "FTP_DIRECTORY_NOT_FOUND")
        folder = self.directory(path, "FTP_DIRECTORY_NOT_FOUND")
        if self.listing(path):
            raise SuiteScriptError("FTP_DIRECTORY_NOT_EMPTY", f"{_shown(path)} is not empty.")
        store.delete(store.load("folder", str(folder)))

    def move(self, source: Path, target: Path) -> None:
        error = "FTP_INVALID_MOVE"
        old_folder, old_name = self._place(source, error)
        folder, name = self._place(target, error)
        if not (moved := _entry(old_name, old_folder)):
            raise SuiteScriptError(error, f"{_shown(source)} does not exist.")
        # Assumed: a server moves nothing onto what is already there.
        if _entry(name, folder) or moved in folders.trail(folder):
            raise SuiteScriptError(error, f"{_shown(target)} already exists, or is inside {_shown(source)}.")
        draft = store.load(moved.type, moved.pk)
        draft.update({"name": name, moved.folder_field: folder})
        store.save(draft)

    def listing(self, path: Path) -> list[Listed]:
        # Assumed: a * in the last name of a listed path picks files, and a listing has no `.` or `..`.
        *above, pattern = path if path and "*" in path[-1] else [*path, "*"]
        here = {"folder": self.directory(above, "FTP_INVALID_DIRECTORY")}
        found = [Listed(True, each.name, 0, each.lastmodified) for each in Folder.objects.filter(**here)]
        found += [
            Listed(False, each.name, each.filesize, each.lastmodified) for each in File.objects.filter(**here)
        ]
        return sorted((each for each in found if fits(pattern, each.name)), key=lambda each: each.name)

    def _place(self, path: Path, error: str) -> tuple[int | None, str]:
        """The folder that holds a path's last name, and that name."""
        if not path:
            raise SuiteScriptError("FTP_PERMISSION_DENIED", "That is the server's root directory.")
        hold(folder := self.directory(path[:-1], error))
        return folder, path[-1]

    def _file(self, path: Path) -> File:
        folder, name = self._place(path, error := "FTP_NO_SUCH_FILE_OR_DIRECTORY")
        if not (found := File.named(name, folder)):
            raise SuiteScriptError(error, f"{_shown(path)} does not exist.")
        return found


def _entry(name: str, folder: int | None) -> File | Folder | None:
    return File.named(name, folder) or Folder.named(name, folder)


def _shown(path: Path) -> str:
    return f"/{'/'.join(path)}"
