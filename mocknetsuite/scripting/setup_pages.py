"""NetSuite's Setup pages as scripts read them. An ID that the settings lack is refused, never guessed."""

from collections.abc import Mapping
from typing import Any

from mocknetsuite.account.models import preferences
from mocknetsuite.account.setup import FIXED_PREFERENCES, by_id
from mocknetsuite.errors import NotSimulated
from mocknetsuite.records.standard.common import BASE_CURRENCY


def company_information(field_id: str) -> Any:
    account = preferences()
    fixed = {
        "companyid": account.account_id,
        "basecurrency": str(BASE_CURRENCY),
        "timezone": FIXED_PREFERENCES["TIMEZONE"],
    }
    return _read(account.company | fixed, "company information field", field_id)


def feature(feature_id: str) -> bool:
    return bool(_read(preferences().features, "feature", feature_id))


def preference(name: str) -> Any:
    # Assumed: user, company and accounting preferences are one list, the same for every user.
    return _read(preferences().other_preferences | FIXED_PREFERENCES, "preference", name)


def _read(values: Mapping[str, Any], kind: str, name: str) -> Any:
    if (value := by_id(values).get(name.upper())) is None:
        raise NotSimulated(f"the {kind} {name!r} until it is added under Setup → Account settings")
    return value
