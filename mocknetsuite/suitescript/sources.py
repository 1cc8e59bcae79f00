"""Finding the files that a script imports. Every path is the File Cabinet's, so none leads to the disk."""

import json
import posixpath
import re
from collections.abc import Callable, Mapping
from typing import Any

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.suitescript import header

#: The content at a path, or None if there is no such file.
Read = Callable[[str], bytes | None]

_BUNDLE = re.compile(r"\A/\.bundle/(\d+)/")
_ZERO_WIDTH = re.compile("[\u200b\u200e\u200f\u2060]")


class Sources:
    def __init__(self, script: str, read: Read) -> None:
        self.script = script
        self._read = read
        self._texts: dict[str, str] = {}
        self._base = "/"
        self._config: dict[str, dict[str, Any]] = {"paths": {}, "shim": {}, "map": {}}
        self.tags = header.tags(self._texts[self._existing(script, script)])
        if config := self.tags.get("namdconfig"):
            self._read_config(self._existing(config, _beside(script, config), _beside("/", config)))

    @property
    def files(self) -> list[str]:
        return list(self._texts)

    @property
    def api_version(self) -> str:
        # Assumed: a script tagged 2.x, or not at all, is a 2.0 script.
        return "2.1" if self.tags.get("napiversion") == "2.1" else "2.0"

    def text(self, path: str) -> str:
        # Assumed: SuiteScript 2.0 drops zero-width characters, as ECMAScript 3 did. Public 2.0 scripts
        # have them inside names, pasted from NetSuite's help.
        text = self._texts[path]
        return text if self.api_version == "2.1" else _ZERO_WIDTH.sub("", text)

    def configure(self, config: Any, beside: str) -> None:
        """Take up `baseUrl`, `paths`, `packages`, `shim` and `map`."""
        try:
            if "baseUrl" in config:
                self._base = _beside(beside if config["baseUrl"].startswith(".") else "/", config["baseUrl"])
            for package in config.get("packages", ()):
                package = {"name": package} if isinstance(package, str) else package
                location = self._config["paths"][package["name"]] = package.get("location", package["name"])
                self._config["paths"][f"{package['name']}/"] = f"{location}/{package.get('main', 'main')}"
            for section, entries in self._config.items():
                entries.update(config.get(section, {}))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise _bad_config(beside, "it is not in the shape that RequireJS describes") from None

    def find(self, name: str, importer: str) -> str:
        """The path of the module that `importer` knows by that name."""
        given = str(self._mapped(name))
        if not given.startswith((".", "/")):
            given = self._aliased(given)
            # Assumed: a bare name is looked for under baseUrl, which is the Cabinet's root unless it is
            # configured, and then beside the file that imports it.
            places = [_beside(f"{self._base}/", given), _beside(importer, given), _beside(self.script, given)]
        else:
            places = [_beside(importer, _BUNDLE.sub(r"/SuiteBundles/Bundle \1/", given))]
        candidates = (path for place in places for path in (place, f"{place}.js") if _is_js(path))
        return self._existing(name if _is_js(name) else f"{name}.js", *candidates)

    def shim(self, name: str) -> Mapping[str, Any]:
        shim = self._config["shim"].get(name, {})
        return shim if isinstance(shim, dict) else {"deps": shim}

    def _mapped(self, name: str) -> Any:
        everywhere = self._config["map"].get("*")
        return everywhere.get(name, name) if isinstance(everywhere, dict) else name

    def _aliased(self, name: str) -> str:
        paths, parts = self._config["paths"], name.split("/")
        if f"{name}/" in paths:
            return str(paths[f"{name}/"])
        for length in range(len(parts), 0, -1):
            if alias := paths.get("/".join(parts[:length])):
                return "/".join([str(alias[0] if isinstance(alias, list) else alias), *parts[length:]])
        return name

    def _existing(self, name: str, *paths: str) -> str:
        for path in paths:
            if path in self._texts:
                return path
            if "\0" not in path and (content := self._read(path)) is not None:
                self._texts[path] = header.text(content)
                return path
        raise SuiteScriptError("MODULE_DOES_NOT_EXIST", f"Module does not exist: {name}")

    def _read_config(self, path: str) -> None:
        try:
            config = json.loads(self.text(path))
        except (ValueError, RecursionError) as error:
            raise _bad_config(path, str(error)) from None
        self.configure(config, path)


def _is_js(path: str) -> bool:
    return path.lower().endswith(".js")


def _beside(path: str, name: str) -> str:
    # `..` stops at the root.
    return posixpath.normpath("/" + posixpath.join(posixpath.dirname(path), name).lstrip("/"))


def _bad_config(path: str, why: str) -> SuiteScriptError:
    return SuiteScriptError(
        "INVALID_CONFIGURATION", f"The AMD configuration in {path} cannot be read: {why}."
    )
