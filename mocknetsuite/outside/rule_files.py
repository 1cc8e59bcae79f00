"""Rules from a TOML file, for people with no browser."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError

from mocknetsuite import db
from mocknetsuite.cabinet import files, folders
from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.outside.models import HttpRule, Rule, SftpRule

MOST_BYTES = 10 * files.MEGABYTE
MOST_RULES = 1_000

_MODELS: dict[str, type[HttpRule | SftpRule]] = {"http": HttpRule, "sftp": SftpRule}
_SHARED = {"error": str, "delay": float, "times": int}
_KEYS: dict[str, dict[str, type]] = {
    "http": {"method": str, "url": str, "body_contains": str, "status": int, "headers": dict, "body": str},
    "sftp": {"host": str, "operation": str, "folder": str, "make_directories": bool, "files": dict},
}
_IN_WORDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false", dict: "a table"}


def install(path: Path) -> int:
    """Put the file's rules in place of those from any earlier file, and return how many it has.

    If anything is wrong, it raises InputError and changes nothing.
    """
    with about(path):
        content = _read(path)
        with db.transaction():
            for model in _MODELS.values():
                model.objects.filter(from_file=True).delete()
            return add_all(content)


def add_all(content: bytes) -> int:
    tables = _tables(_parsed(content))
    for kind, number, table in tables:
        with about(f"[[{kind}]] number {number}"):
            add(kind, table)
    return len(tables)


@contextmanager
def about(place: object) -> Iterator[None]:
    try:
        yield
    except (InputError, SuiteScriptError) as error:
        raise InputError(f"{place}: {error}") from None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None


def _parsed(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // files.MEGABYTE} MB.")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8. Save it as that.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not TOML: {error}.") from None


def _tables(document: dict[str, Any]) -> list[tuple[str, int, dict[str, Any]]]:
    found = []
    for kind, tables in document.items():
        if kind not in _MODELS:
            raise InputError.unknown("kind of rule", kind, _MODELS)
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise InputError(f"Begin each rule with [[{kind}]], in double brackets.")
        found += [(kind, number, table) for number, table in enumerate(tables, 1)]
    if len(found) > MOST_RULES:
        raise InputError(f"It has more than {MOST_RULES:,} rules.")
    return found


def add(kind: str, table: dict[str, Any]) -> None:
    known = _KEYS[kind] | _SHARED
    for key, value in table.items():
        if key not in known:
            raise InputError.unknown("key", key, known)
        _check_type(key, value, known[key])
    served = table.pop("files", {})
    if "method" in table:
        table["method"] = table["method"].upper()
    rule = _MODELS[kind](from_file=True, **table)
    _check_rule(rule)
    rule.save()
    if isinstance(rule, SftpRule):
        _serve(rule, served)


def _check_type(key: str, value: Any, wanted: type) -> None:
    if type(value) not in ((int, float) if wanted is float else (wanted,)) or repr(value) == "nan":
        raise InputError(f"{key} must be {_IN_WORDS[wanted]}.")
    if wanted is str and db.UNSTORABLE.search(value):
        raise InputError(f"{key} holds a NUL character.")
    for name, each in value.items() if wanted is dict else ():
        _check_type(f"The name {name!r} in {key}", name, str)
        _check_type(f"{name!r} in {key}", each, str)


def _check_rule(rule: Rule) -> None:
    try:
        rule.full_clean()
    except ValidationError as error:
        key, problems = next(iter(error.message_dict.items()))
        choices = getattr(rule._meta.get_field(key), "choices", None)
        if choices:
            raise InputError.unknown(key, getattr(rule, key), dict(choices)) from None
        raise InputError(f"{key}: {problems[0]}") from None


def _serve(rule: SftpRule, served: dict[str, str]) -> None:
    if served and "*" in rule.host and not rule.folder:
        raise InputError("A rule with files and a * in its host needs a folder to keep them in.")
    for path, text in served.items():
        names = [*rule.root(rule.host), *folders.split(path)]
        if path.endswith("/") or not folders.split(path):
            folders.ensure(names)
        else:
            files.write("/".join(names), text.encode())
