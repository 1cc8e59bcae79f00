"""A proxy model for each record type that has its own pages."""

from mocknetsuite.records.models.tables import Entity, Item, OtherRecord, Transaction


class ExpenseReport(Transaction):
    record_type = "expensereport"

    class Meta:
        proxy = True


class JournalEntry(Transaction):
    record_type = "journalentry"

    class Meta:
        proxy = True
        verbose_name_plural = "journal entries"


class IntercompanyJournal(Transaction):
    record_type = "advintercompanyjournalentry"

    class Meta:
        proxy = True


class VendorBill(Transaction):
    record_type = "vendorbill"

    class Meta:
        proxy = True


class Employee(Entity):
    record_type = "employee"

    class Meta:
        proxy = True


class Vendor(Entity):
    record_type = "vendor"

    class Meta:
        proxy = True


class Subsidiary(OtherRecord):
    record_type = "subsidiary"

    class Meta:
        proxy = True
        verbose_name_plural = "subsidiaries"


class LedgerAccount(OtherRecord):
    record_type = "account"

    class Meta:
        proxy = True
        verbose_name = "account"


class AccountingPeriod(OtherRecord):
    record_type = "accountingperiod"

    class Meta:
        proxy = True


class ExpenseCategory(OtherRecord):
    record_type = "expensecategory"

    class Meta:
        proxy = True
        verbose_name_plural = "expense categories"


class SalesOrder(Transaction):
    record_type = "salesorder"

    class Meta:
        proxy = True


class ItemFulfillment(Transaction):
    record_type = "itemfulfillment"

    class Meta:
        proxy = True


class PurchaseOrder(Transaction):
    record_type = "purchaseorder"

    class Meta:
        proxy = True


class VendorCredit(Transaction):
    record_type = "vendorcredit"

    class Meta:
        proxy = True


class Customer(Entity):
    record_type = "customer"

    class Meta:
        proxy = True


class InventoryItem(Item):
    record_type = "inventoryitem"

    class Meta:
        proxy = True


class Location(OtherRecord):
    record_type = "location"

    class Meta:
        proxy = True
