"""The picking page, as a person at it sees and uses it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from mocknetsuite.n.ui.server_widget import Form, MessageType
from mocknetsuite.scripting import suitelets
from mocknetsuite.scripting.http import ServerRequest
from mocknetsuite.scripting.models import Deployment
from orchestrator.flows.picking.scripts import common


def deployment() -> Deployment:
    return suitelets.find(common.SUITELET, common.SUITELET_DEPLOYMENT)


@dataclass(frozen=True)
class Screen:
    form: Form

    @classmethod
    def load(cls, start_at: int = 0) -> Self:
        return cls._answer(ServerRequest("GET", {common.START_AT: str(start_at)}))

    @property
    def orders(self) -> list[int]:
        return [int(line[common.ORDER_ID]) for line in self.form.sublists[0].lines]

    @property
    def got_a_batch(self) -> bool:
        return any(message.type == MessageType.CONFIRMATION for message in self.form.messages)

    def submit(self, orders: Collection[int]) -> Self:
        lines = [
            {**line, common.PICK: "T" if order in orders else "F"}
            for order, line in zip(self.orders, self.form.sublists[0].lines, strict=True)
        ]
        fields = {field.id: str(field.default_value) for field in self.form.fields}
        return self._answer(ServerRequest("POST", fields, {common.LIST: lines}))

    @classmethod
    def _answer(cls, request: ServerRequest) -> Self:
        page = suitelets.call(deployment(), request).page
        assert isinstance(page, Form)
        return cls(page)
