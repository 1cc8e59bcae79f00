"""What a command says when the database cannot be used."""

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError

from mocknetsuite.outages import full_disk

#: The errors that come of the database's state, and not of what was asked of it.
OUTAGES = (OperationalError, InterfaceError)


def explained(error: Error) -> str:
    if line := full_disk(error):
        return line
    database = settings.DATABASES["default"]
    where = ":".join(str(database[part]) for part in ("HOST", "PORT") if database.get(part))
    named = f" at {where} (SUITELAB_DATABASE_URL)" if where else ""
    cause = " ".join(str(error).partition("\n")[0].split())
    return f"The sandbox's database{named} cannot be used: {cause}"
