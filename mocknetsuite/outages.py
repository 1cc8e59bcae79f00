"""Errors that are the machine's doing, and never a script's: a lost database, and a full disk."""

import errno

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError

# PostgreSQL's states for a broken connection, a server that stops or starts, a session that it ended for
# idling in a transaction, and no connection to spare.
_LOST = ("08", "57P0", "25P03", "53300")
_FULL = ("53100", "SQLITE_FULL")
# SQLite says only "disk I/O error" when a quota or a limit on a file's size refuses a write, and when there
# is no room for the index of its log.
_UNWRITABLE = ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_TRUNCATE")


def lost_database(error: BaseException) -> bool:
    if code := _code(error):
        return code.startswith(_LOST)
    # The client gives no state when it finds out for itself.
    return isinstance(error, OperationalError | InterfaceError) and hasattr(error.__cause__, "sqlstate")


def explain(error: BaseException | None) -> str:
    """One line if it is an outage, and otherwise nothing."""
    if error is None:
        return ""
    return unusable(error) if lost_database(error) else full_disk(error)


def unusable(error: BaseException) -> str:
    """One line for any error of the database. It says where that is, and never the password."""
    database = settings.DATABASES["default"]
    where = ":".join(str(database[part]) for part in ("HOST", "PORT") if database.get(part))
    cause = " ".join(str(error).partition("\n")[0].split())
    what = "reached" if lost_database(error) else "used"
    return full_disk(error) or f"The sandbox's database cannot be {what}{where and f' at {where}'}: {cause}"


def full_disk(error: BaseException) -> str:
    """One line if that is the cause, and otherwise nothing."""
    code, number = _code(error), getattr(error, "errno", None)
    if code in _FULL or number in (errno.ENOSPC, errno.EDQUOT):
        cause = "The disk is full"
    elif code in _UNWRITABLE or number == errno.EFBIG:
        cause = "The disk is full, or refuses to be written to"
    else:
        # SQLite undoes a whole transaction for which there is no room, and undoing a part of it then fails.
        earlier = (error.__cause__ or error).__context__
        return full_disk(earlier) if code == "SQLITE_ERROR" and earlier else ""
    return f"{cause}. What was saved before is whole. Make room, and try again."


def _code(error: BaseException) -> str:
    raised = error.__cause__ if isinstance(error, DatabaseError) else error
    return getattr(raised, "sqlstate", None) or getattr(raised, "sqlite_errorname", "")
