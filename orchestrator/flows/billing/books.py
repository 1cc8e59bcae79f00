"""What the account holds about one batch. Each property is read once, so use them only at the end."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from django.db.models import QuerySet

from mocknetsuite.account.models import Email
from mocknetsuite.records.models import SystemNote, VendorBill, VendorCredit
from mocknetsuite.scripting.contexts import Summary
from mocknetsuite.scripting.models import Task
from orchestrator.engine import summary
from orchestrator.flows.billing import people
from orchestrator.flows.billing.data import Batch
from orchestrator.flows.billing.models import StagedLine
from orchestrator.flows.billing.scripts import common

_NUMBER = re.compile(r"^(Found|Written|Errors): ([\d,]+)$", re.MULTILINE)


@dataclass
class Invoice:
    number: str
    line_ids: list[int] = field(default_factory=list)
    amounts: list[Decimal] = field(default_factory=list)


@dataclass(frozen=True)
class Numbers:
    written: int
    errors: int
    found: int

    def __str__(self) -> str:
        return f"{self.written:,} + {self.errors:,} {'=' if self.tie else '≠'} {self.found:,}"

    @property
    def tie(self) -> bool:
        return self.written + self.errors == self.found


@dataclass(frozen=True)
class Run:
    task: Task
    #: The engine's own account of its keys.
    history: Summary
    emails: list[Email]

    def __str__(self) -> str:
        return f"{self.task}, which reads {self.task.get_status_display()}"

    @property
    def told(self) -> Numbers | None:
        for email in reversed(self.emails):
            found = {name.lower(): int(text.replace(",", "")) for name, text in _NUMBER.findall(email.body)}
            if len(found) == 3:
                return Numbers(**found)
        return None


@dataclass
class Books:
    batch: Batch

    @property
    def lines(self) -> QuerySet[StagedLine]:
        return StagedLine.objects.filter(**{f"data__{common.LINE_BATCH}": self.batch.id})

    @property
    def all_bills(self) -> QuerySet[VendorBill]:
        return VendorBill.objects.filter(entity__in=self.batch.vendors).order_by("pk")

    @property
    def notes(self) -> QuerySet[SystemNote]:
        """Of all that the runs wrote."""
        return SystemNote.objects.filter(task__in=[run.task.pk for run in self.runs]).order_by("pk")

    @cached_property
    def invoices(self) -> dict[str, Invoice]:
        invoices: dict[str, Invoice] = {}
        for line_id, line in self.lines.order_by("internalid").values_list("internalid", "data"):
            key = common.invoice_key(line[common.VENDOR], line[common.NUMBER])
            invoice = invoices.setdefault(key, Invoice(line[common.NUMBER]))
            invoice.line_ids.append(line_id)
            invoice.amounts.append(Decimal(line[common.AMOUNT]))
        return invoices

    @cached_property
    def bills(self) -> dict[str, list[VendorBill]]:
        return by_invoice(self.all_bills)

    @cached_property
    def makers(self) -> dict[int, Run]:
        """The run that created each bill, be it still there or not."""
        runs = {run.task.pk: run for run in self.runs}
        created = self.notes.filter(record_type="vendorbill", type=SystemNote.Type.CREATE)
        return {bill: runs[task] for bill, task in created.values_list("record_id", "task") if task}

    @cached_property
    def credits(self) -> dict[int, Decimal]:
        """How much has been credited against each bill."""
        credited: dict[int, Decimal] = defaultdict(Decimal)
        for credit in VendorCredit.objects.filter(entity__in=self.batch.vendors):
            credited[credit.createdfrom] += credit.total
        return dict(credited)

    @cached_property
    def runs(self) -> list[Run]:
        return [
            Run(
                task,
                summary.build(task, is_restarted=False),
                list(Email.objects.filter(task=task.pk).order_by("pk")),
            )
            for task in people.runs_of(self.batch.id)
        ]


def by_invoice(bills: QuerySet[VendorBill]) -> dict[str, list[VendorBill]]:
    found = defaultdict(list)
    for bill in bills:
        found[common.invoice_key(bill.entity or "", bill.tranid or "")].append(bill)
    return dict(found)
