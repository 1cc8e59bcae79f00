"""Reading a folder, a zip or one script into a project. The account is not touched."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from mocknetsuite.errors import InputError
from mocknetsuite.suitescript.loading import archive, kinds, layout, limits, sources
from mocknetsuite.suitescript.loading.layout import Mount
from mocknetsuite.suitescript.loading.project import Project, Remark
from mocknetsuite.suitescript.loading.sdf import nodes
from mocknetsuite.suitescript.loading.sdf.nodes import Node
from mocknetsuite.suitescript.loading.tree import TOP, Name, Tree

#: What a plain folder brings beside its scripts. A File Cabinet's folder brings everything.
_TEMPLATES_AND_DATA = (".css", ".csv", ".ftl", ".htm", ".html", ".sql", ".txt")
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
    if not (path.is_dir() or (path.is_file() and _is_script(path.name))):
        raise InputError(f"{path} cannot be loaded. {_WHAT_LOADS}")
    top = layout.top_of(path)
    return _Reader(Tree(top), Name(path.relative_to(top))).read(Project())


def read_upload(name: str, content: IO[bytes]) -> Project:
    """Read a zip, or one script that has no project around it."""
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    with TemporaryDirectory() as folder:
        if name.lower().endswith(".zip"):
            limits.check_size("The zip", size, limits.ZIP_BYTES)
            skipped = archive.unpack(content, Path(folder))
            return _Reader(Tree(Path(folder)), TOP).read(Project(skipped=skipped))
        if not _is_script(name) or len(name.encode()) > 255:
            raise InputError(f"{name} cannot be loaded. {_WHAT_LOADS}")
        limits.check_size(name, size, limits.FILE_BYTES)
        (Path(folder) / Name(name).name).write_bytes(content.read())
        return _Reader(Tree(Path(folder)), Name(Name(name).name)).read(Project())


def _is_script(name: str) -> bool:
    return name.lower().endswith(".js")


class _Reader:
    def __init__(self, tree: Tree, chosen: Name) -> None:
        self._tree, self._chosen = tree, chosen
        self._is_lone = tree.has_file(chosen)
        self._names = [chosen] if self._is_lone else tree.files(chosen)
        self._scripts = [name for name in self._names if _is_script(name.name)]
        self._examiner = sources.Examiner()
        #: The mounts whose paths another project in the folder has taken.
        self._displaced: set[Mount] = set()

    def read(self, project: Project) -> Project:
        self._project = project
        if self._is_lone:
            self._tree.read(self._chosen)
        objects = sorted(filter(layout.is_object, {*self._names, *self._tree.files(Name(layout.OBJECTS))}))
        brought = [name for name in self._names if _is_brought(name)]
        self._tree.check_total(list({*self._scripts, *objects, *brought}))
        self._bring(brought)
        declared = {name for each in objects if (name := self._read_object(each))}
        for name in self._scripts:
            if name not in declared and (self._is_lone or not layout.is_test(name)):
                with self._skipping(name):
                    self._read_script(name)
        self._explain_typescript()
        if not (project.scripts or project.objects or project.skipped):
            raise InputError(f"Nothing there has an @NScriptType tag or is an SDF object. {_WHAT_LOADS}")
        return project

    def _bring(self, names: list[Name]) -> None:
        by_mount: dict[Mount, dict[Name, bytes]] = defaultdict(dict)
        for name in names:
            with self._skipping(name):
                by_mount[layout.mount_of(self._tree, name)][name] = self._tree.read(name)
        files = self._project.files
        for mount, contents in by_mount.items():
            if any(files.get(mount.path_of(name), content) != content for name, content in contents.items()):
                self._displaced.add(mount)
                moved_to = Mount().path_of(mount.folder)
                note = (
                    f"Another project here has other files at the same paths, so these are under {moved_to}."
                )
                self._project.notes.append(Remark(str(mount.folder), note))
            files.update({self._mount(name).path_of(name): content for name, content in contents.items()})

    def _read_object(self, file: Name) -> Name | None:
        """Returns the script that it declares. Part of a project brings only the objects that it needs."""
        whole = file.is_relative_to(self._chosen)
        with self._skipping(file):
            node = nodes.parse(str(file), self._tree.read(file))
            if node.has("scriptfile"):
                return self._read_declared(node, self._file_of(node), whole)
            if whole or node.tag in nodes.DEFINITIONS:
                self._project.objects.append(node)
        return None

    def _read_declared(self, node: Node, name: Name | None, whole: bool) -> Name | None:
        if name and (whole or name.is_relative_to(self._chosen)):
            with self._skipping(name):
                self._read_script(name, node)
        elif whole:
            kinds.named(node.tag)
            raise InputError(f"Its file, {node.file_path('scriptfile')}, is not in the project.")
        return name

    def _file_of(self, node: Node) -> Name | None:
        stated = node.file_path("scriptfile")
        name = layout.mount_for_object(self._tree, Name(node.file)).name_at(stated)
        if name and self._tree.has_file(name):
            return name
        namesakes = [each for each in self._scripts if each.name == Name(stated).name]
        if len(namesakes) != 1:
            return None
        self._project.notes.append(Remark(node.file, f"{stated} is not there, so {namesakes[0]} is used."))
        return namesakes[0]

    def _read_script(self, name: Name, node: Node | None = None) -> None:
        if (kind := self._examiner.kind_of(self._tree.read(name), node.tag if node else "")) is None:
            if self._is_lone:
                raise InputError("It has no @NScriptType tag, so its type is unknown.")
            return
        mount = self._mount(name)
        code = self._examiner.examine(
            str(name), mount.path_of(name), kind, lambda path: self._import(mount, path)
        )
        self._project.scripts.append((code, node))

    def _import(self, mount: Mount, path: str) -> bytes | None:
        name = mount.name_at(path)
        if name and self._tree.has_file(name):
            with self._skipping(name):
                content = self._tree.read(name)
                if self._project.files.setdefault(mount.path_of(name), content) != content:
                    raise InputError(f"Another file of the project is already at {path}.")
                return content
        return None

    def _explain_typescript(self) -> None:
        compiled = {name.stem for name in self._scripts}
        for name in self._names:
            if name.suffix == ".ts" and name.stem not in compiled and not layout.is_test(name):
                with self._skipping(name):
                    if "nscripttype" in sources.tags(self._tree.read(name)):
                        raise InputError("It is TypeScript. Compile it, and load the output.")

    def _mount(self, name: Name) -> Mount:
        mount = layout.mount_of(self._tree, name)
        return Mount() if mount in self._displaced else mount

    @contextmanager
    def _skipping(self, name: Name) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if (remark := Remark(str(name), str(error))) not in self._project.skipped:
                self._project.skipped.append(remark)


def _is_brought(name: Name) -> bool:
    return not layout.is_test(name) and (
        layout.in_cabinet(name) or name.suffix.lower() in _TEMPLATES_AND_DATA
    )
