from mocknetsuite.records.models.custom import CustomField, CustomRecordType
from mocknetsuite.records.models.notes import SystemNote
from mocknetsuite.records.models.proxies import (
    AccountingPeriod,
    Employee,
    ExpenseCategory,
    ExpenseReport,
    IntercompanyJournal,
    JournalEntry,
    LedgerAccount,
    Subsidiary,
    Vendor,
    VendorBill,
)
from mocknetsuite.records.models.tables import (
    Entity,
    OtherRecord,
    Record,
    Sequence,
    Transaction,
    TransactionLine,
)

__all__ = [
    "AccountingPeriod",
    "CustomField",
    "CustomRecordType",
    "Employee",
    "Entity",
    "ExpenseCategory",
    "ExpenseReport",
    "IntercompanyJournal",
    "JournalEntry",
    "LedgerAccount",
    "OtherRecord",
    "Record",
    "Sequence",
    "Subsidiary",
    "SystemNote",
    "Transaction",
    "TransactionLine",
    "Vendor",
    "VendorBill",
]
