from mocknetsuite.records.models import OtherRecord
from orchestrator.flows.billing.scripts import common


class StagedLine(OtherRecord):
    record_type = common.LINE

    class Meta:
        proxy = True
        verbose_name = "staged invoice line"
