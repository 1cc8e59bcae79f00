"""Finding on the disk what a script imports from the File Cabinet."""

from collections.abc import Iterator, Sequence

from mocknetsuite.suitescript.loading import layout
from mocknetsuite.suitescript.loading.layout import Mount
from mocknetsuite.suitescript.loading.project import Remark
from mocknetsuite.suitescript.loading.tree import Name, Tree


class Finder:
    """A plain folder does not say where in the File Cabinet it belongs, but its absolute imports do."""

    def __init__(self, tree: Tree, script: Name, mount: Mount, others: Sequence[Name]) -> None:
        self._tree, self._script, self._others = tree, script, others
        self._mounts = [mount]
        self._sources: set[bytes] = set()
        self.notes: list[Remark] = []

    def find(self, path: str) -> Name | None:
        for mount in self._mounts:
            if (name := mount.name_at(path)) and self._tree.has_file(name):
                return name
        if layout.in_cabinet(self._script) or not self._is_spelled_out(path):
            return None
        for mount in self._guesses(Name(path)):
            if (name := mount.name_at(path)) and name != self._script and self._tree.has_file(name):
                self._mounts.append(mount)
                self.notes.append(Remark(str(name), f"It is used for {path}, which is not in the project."))
                return name
        return None

    def read(self, name: Name) -> bytes:
        self._sources.add(content := self._tree.read(name))
        return content

    def _is_spelled_out(self, path: str) -> bool:
        """A relative path that leads nowhere would fail in NetSuite too, so nothing stands in for it."""
        written = path.lstrip("/").removesuffix(".js").encode(errors="replace")
        return layout.in_cabinet(Name(path)) and any(written in source for source in self._sources)

    def _guesses(self, path: Name) -> Iterator[Mount]:
        """The longer the end of the path that a file shares, and the nearer the script, the better."""
        for at in reversed(path.parents):
            yield from (Mount(folder, str(at)) for folder in self._script.parents)
        if len(namesakes := [each for each in self._others if each.name == path.name]) == 1:
            yield Mount(namesakes[0].parent, str(path.parent))
