"""What every variant does the same way."""

from typing import Any

from mocknetsuite.n import record, runtime, search, task
from mocknetsuite.n.types import RecordView

ACTION = "customscript_ic_journal_action"
CREATE_JOURNAL = "customscript_create_ic_journal_mr"

APPROVED = "2"
APPROVED_DATE = "custbody_approved_date"
JOURNAL_CREATED = "custbody_ic_journal_created"
JOURNAL_ERROR = "custbody_ic_journal_error"
JOURNAL_SOURCE = "custbody_ic_source_transaction"
LINE_PATH = "custcol_intercompany_path"

PATH = "customrecord_intercompany_path"
PATH_SUBSIDIARY = "custrecord_path_subsidiary"
PATH_RECEIVABLE = "custrecord_path_receivable"
PATH_PAYABLE = "custrecord_path_payable"

ID_PARAMETERS = {"expensereport": "custscript_expense_report_id", "vendorbill": "custscript_vendor_bill_id"}
SWEEP_LIMIT = "custscript_sweep_limit"
SWEEP_DAYS = "custscript_sweep_days"
SWEEP_GRACE = "custscript_sweep_grace_minutes"


def parameter(name: str) -> Any:
    return runtime.get_current_script().get_parameter(name)


def intercompany_lines(source: RecordView) -> list[int]:
    lines = range(source.get_line_count("expense"))
    return [line for line in lines if source.get_sublist_value("expense", LINE_PATH, line)]


def needs_journal(source: RecordView) -> bool:
    return bool(intercompany_lines(source)) and not source.get_value(JOURNAL_CREATED)


def submit_journal_task(source: RecordView) -> None:
    params = {ID_PARAMETERS[source.type]: source.id}
    task.create(task.TaskType.MAP_REDUCE, script_id=CREATE_JOURNAL, params=params).submit()


def requested() -> dict[str, dict[str, str]]:
    """The transaction that this run was submitted for, shaped like a search's rows. Empty for a sweep."""
    return {
        str(source_id): {"recordType": record_type}
        for record_type, name in ID_PARAMETERS.items()
        if (source_id := parameter(name))
    }


def build_journal(source: RecordView) -> record.Record:
    """An unsaved journal that moves each intercompany line's cost to the subsidiary that bears it."""
    journal = record.create("advintercompanyjournalentry")
    home = source.get_value("subsidiary")
    journal.set_value("subsidiary", home)
    journal.set_value(JOURNAL_SOURCE, source.id)
    journal.set_value("memo", f"Intercompany lines of {source.get_value('tranid')}")
    account_field = "expenseaccount" if source.type == "expensereport" else "account"
    for line in intercompany_lines(source):
        path_id = source.get_sublist_value("expense", LINE_PATH, line)
        path = search.lookup_fields(PATH, path_id, [PATH_SUBSIDIARY, PATH_RECEIVABLE, PATH_PAYABLE])
        other, receivable, payable = (
            path[column][0]["value"] for column in (PATH_SUBSIDIARY, PATH_RECEIVABLE, PATH_PAYABLE)
        )
        expense = source.get_sublist_value("expense", account_field, line)
        amount = source.get_sublist_value("expense", "amount", line)
        _add_line(journal, linesubsidiary=home, account=receivable, debit=amount, duetofromsubsidiary=other)
        _add_line(journal, linesubsidiary=home, account=expense, credit=amount)
        _add_line(journal, linesubsidiary=other, account=expense, debit=amount)
        _add_line(journal, linesubsidiary=other, account=payable, credit=amount, duetofromsubsidiary=home)
    return journal


def _add_line(journal: record.Record, **values: Any) -> None:
    line = journal.get_line_count("line")
    for field_id, value in values.items():
        journal.set_sublist_value("line", field_id, line, value)
