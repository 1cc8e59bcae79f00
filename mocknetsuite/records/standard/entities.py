"""People and companies."""

from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.models import Entity
from mocknetsuite.records.standard.common import (
    CURRENCY,
    EXTERNAL_ID,
    INACTIVE,
    ROOT_SUBSIDIARY,
    no_loop,
    select,
    timestamps,
    titled_by,
)
from mocknetsuite.records.types import Draft, Kind, RecordType, Rule

COMPANY_NAME = Field("companyname", "Company Name")


def _name(entity: Draft, by: Identity) -> None:
    # Assumed: an entity with no ID of its own takes its company name, or its first and last names, and
    # two entities or items may have the same name.
    parts = [entity.values.get(part) for part in ("companyname", "firstname", "lastname")]
    if not entity.values.setdefault("entityid", " ".join(filter(None, parts))).strip():
        label = COMPANY_NAME.label if COMPANY_NAME.id in entity.type.by_id else "Name"
        raise SuiteScriptError("USER_ERROR", f"Please enter value(s) for: {label}")


def _entity(
    type_id: str, label: str, permission: str, *fields: Field, code: str = "", rules: tuple[Rule, ...] = ()
) -> RecordType:
    return RecordType(
        type_id,
        label,
        (
            Field("entityid", "ID"),
            *fields,
            Field("email", "Email", FieldType.EMAIL),
            Field("phone", "Phone"),
            select(
                "subsidiary",
                "Subsidiary",
                "subsidiary",
                mandatory=True,
                default=ROOT_SUBSIDIARY,
                column="subsidiary",
            ),
            Field("comments", "Comments", FieldType.TEXTAREA),
            EXTERNAL_ID,
            INACTIVE,
            *timestamps(),
        ),
        model=Entity,
        kind=Kind.STANDARD,
        code=code,
        permission=permission,
        title=titled_by("entityid"),
        rules=(_name, *rules),
    )


TYPES = (
    _entity(
        "employee",
        "Employee",
        "LIST_EMPLOYEE",
        Field("firstname", "First Name"),
        Field("lastname", "Last Name"),
        Field("title", "Job Title"),
        select("supervisor", "Supervisor", "employee"),
        rules=(no_loop("supervisor"),),
    ),
    _entity("customer", "Customer", "LIST_CUSTJOB", COMPANY_NAME, CURRENCY, code="CustJob"),
    _entity(
        "vendor",
        "Vendor",
        "LIST_VENDOR",
        COMPANY_NAME,
        CURRENCY,
        select("expenseaccount", "Default Expense Account", "account"),
    ),
)
