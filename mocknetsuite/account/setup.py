"""What scripts are told of the account: its company information, features and preferences.

Each is a JSON object in the account's settings, by NetSuite's IDs in any case.
"""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError

from mocknetsuite import db

# Assumed: a new account has the features that suitelab has records for, and lacks these others.
_ON = """ACCOUNTING ACCOUNTINGPERIODS APPROVALROUTING CLASSES CUSTOMCODE CUSTOMRECORDS DEPARTMENTS DOCUMENTS
    EXPREPORTS INVENTORY LOCATIONS MULTICURRENCY PAYABLES PURCHASEORDERS RECEIVABLES SALESORDERS
    SERVERSIDESCRIPTING SUBSIDIARIES WORKFLOW"""
_OFF = """ADVANCEDREVENUERECOGNITION ADVTAXENGINE BARCODES BILLSCOSTS BINMANAGEMENT MULTIBOOK MULTILANGUAGE
    MULTIPARTNER MULTISHIPTO PRM TAX_OVERHAULING UNITSOFMEASURE"""

#: How suitelab really reads and writes values, so that no setting can say otherwise.
FIXED_PREFERENCES = {
    "DATEFORMAT": "M/D/YYYY",
    "TIMEFORMAT": "h:mm a",
    "TIMEZONE": settings.TIME_ZONE,
    "LANGUAGE": "en_US",
}


def default_company() -> dict[str, Any]:
    blank = ("email", "url", "phone", "fax", "employerid", "addr1", "addr2", "city", "state", "zip")
    return {"companyname": "Parent Company", "legalname": "Parent Company", "country": "US"} | dict.fromkeys(
        blank, ""
    )


def default_features() -> dict[str, bool]:
    return dict.fromkeys(_ON.split(), True) | dict.fromkeys(_OFF.split(), False)


def by_id(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name.upper(): value for name, value in values.items()}


def validate_values(values: object) -> None:
    if not isinstance(values, dict) or not all(
        isinstance(each, str | int | float) for each in values.values()
    ):
        raise ValidationError('Give each ID its text, a number, true or false, as in {"ID": "text"}.')
    if any(db.UNSTORABLE.search(f"{name}{value}") for name, value in values.items()):
        raise ValidationError("It holds a character that cannot be stored.")
    if fixed := FIXED_PREFERENCES.keys() & by_id(values):
        raise ValidationError(f"{', '.join(sorted(fixed))} cannot be changed.")


def validate_features(values: object) -> None:
    if not isinstance(values, dict) or not all(isinstance(each, bool) for each in values.values()):
        raise ValidationError('Give each feature true or false, as in {"BINMANAGEMENT": true}.')
    validate_values(values)
