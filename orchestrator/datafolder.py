"""The sandbox's folder, and the secrets in it that only its owner may read."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

DATABASE = "sandbox.sqlite3"


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def create_private(file: Path) -> None:
    create(file.parent)
    # Not `touch`: closing a second descriptor of an open SQLite file would drop its locks.
    if not file.exists():
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))


def secret(file: Path) -> str:
    """The secret in a file, which is generated the first time."""
    create_private(file)
    with FileLock(file.parent / "secrets.lock", mode=0o600):
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(40) + "\n")
        return file.read_text().strip()
