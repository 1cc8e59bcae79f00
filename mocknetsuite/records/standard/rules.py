"""What a save works out on a transaction, and what it refuses."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from mocknetsuite.account.roles import Identity
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records import rows, store
from mocknetsuite.records.standard.common import ROOT_SUBSIDIARY
from mocknetsuite.records.types import Draft, Rule


def numbered(prefix: str) -> Rule:
    # Documented: document numbers need not be unique, so a second bill with the same number is accepted.
    def rule(draft: Draft, by: Identity) -> None:
        if "tranid" not in draft.values:
            draft.values["tranid"] = f"{prefix}{rows.next_number(f'tranid {prefix}')}"

    return rule


def status_follows_approval(letters: Mapping[int, str]) -> Rule:
    def rule(draft: Draft, by: Identity) -> None:
        draft.values["status"] = letters[draft.values["approvalstatus"]]

    return rule


def source_subsidiary(draft: Draft, by: Identity) -> None:
    if "subsidiary" in draft.values:
        return
    if entity := draft.values.get("entity"):
        draft.values["subsidiary"] = store.load(draft.type.field("entity").source, entity).values[
            "subsidiary"
        ]
    else:
        draft.values["subsidiary"] = ROOT_SUBSIDIARY


def source_expense_accounts(report: Draft, by: Identity) -> None:
    before = (
        {line["line"]: line["category"] for line in report.stored.sublist("expense")} if report.stored else {}
    )
    for line in report.sublist("expense"):
        line.setdefault("expensedate", report.values["trandate"])
        if before.get(line["line"]) != line["category"]:
            line["expenseaccount"] = store.load("expensecategory", line["category"]).values["expenseacct"]


def total_lines(draft: Draft, by: Identity) -> None:
    if not draft.all_lines():
        raise SuiteScriptError("USER_ERROR", "You must enter at least one line item for this transaction.")
    add_up(draft, by)


def add_up(draft: Draft, by: Identity) -> None:
    total = sum((line.get("amount") or 0) + (line.get("debit") or 0) for _, line in draft.all_lines())
    draft.values["total"] = draft.type.field("total").clean(total)


def balance_journal(journal: Draft, by: Identity) -> None:
    # Documented: a journal's debits equal its credits, within each subsidiary of an intercompany journal.
    # Assumed: an unbalanced journal gets USER_ERROR.
    balances: dict[int | None, Decimal] = defaultdict(Decimal)
    for line in journal.sublist("line"):
        if ("debit" in line) == ("credit" in line):
            raise SuiteScriptError("USER_ERROR", "Enter either a debit or a credit on each line.")
        balances[line.get("linesubsidiary")] += line.get("debit", 0) - line.get("credit", 0)
    if any(balances.values()):
        raise SuiteScriptError("USER_ERROR", "The amounts in a journal entry must balance.")


def check_intercompany_lines(journal: Draft, by: Identity) -> None:
    # Documented: an intercompany journal's first line belongs to its own subsidiary, and no line is due
    # to or from the subsidiary that it belongs to.
    lines = journal.sublist("line")
    if lines[0]["linesubsidiary"] != journal.values["subsidiary"]:
        raise SuiteScriptError("USER_ERROR", "The first line must belong to the originating subsidiary.")
    if len({line["linesubsidiary"] for line in lines}) < 2:
        raise SuiteScriptError("USER_ERROR", "An intercompany journal needs lines for two subsidiaries.")
    if any(line.get("duetofromsubsidiary") == line["linesubsidiary"] for line in lines):
        raise SuiteScriptError("USER_ERROR", "A line cannot be due to or from its own subsidiary.")
