import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from mocknetsuite.n import log, record, runtime, search
from mocknetsuite.n.types import EntryPoints, InputContext, MapContext, SuiteletContext, SuiteScriptError
from mocknetsuite.n.ui.server_widget import Form, MessageType
from orchestrator.flows.picking.scripts import common


def available(window: int) -> str:
    # Any edit moves Last Modified. Only a claim moves the claim's own timestamp.
    return f"""
        NVL(t.{common.QUEUED}, 'F') = 'F' OR t.{common.CLAIMED_AT} IS NULL
        OR t.{common.CLAIMED_AT} < {common.minutes_ago(window)}"""


def on_request(context: SuiteletContext) -> None:
    form = common.new_form()
    if orders := common.ticked(context.request):
        claim_batch(form, orders)
    common.show_list(context, form, available(common.window_minutes()))


def claim_batch(form: Form, ticked: dict[str, str]) -> None:
    if len(ticked) > common.BATCH_SIZE:
        title = f"A batch holds {common.BATCH_SIZE} orders."
        form.add_page_init_message(MessageType.INFORMATION, title, "Those after that stay on the list.")
    orders = dict(list(ticked.items())[: common.BATCH_SIZE])
    # No run takes a batch that has no orders yet, so none can start before the claims are in.
    batch = common.save_batch()
    won = {order: number for order, number in orders.items() if claim(order, batch)}
    if won:
        record.submit_fields(common.BATCH, batch, {common.BATCH_ORDERS: json.dumps(list(won))})
        common.hand_over(form, batch, won)
    else:
        record.submit_fields(common.BATCH, batch, {common.BATCH_STATUS: common.FAILED})
    tell_who_won(form, {order: number for order, number in orders.items() if order not in won})


def claim(order_id: str, batch: int) -> bool:
    # Of two pickers who both see it free, the optimistic lock lets one save. submitFields would let both.
    with expecting("RCRD_HAS_BEEN_CHANGED", "RCRD_DSNT_EXIST"):
        order = record.load("salesorder", order_id)
        if is_free(order):
            order.set_value(common.QUEUED, True)
            order.set_value(common.CLAIMED_BY, batch)
            order.set_value(common.CLAIMED_AT, runtime.now())
            order.save()
            return True
    return False


def is_free(order: record.Record) -> bool:
    since = order.get_value(common.QUEUED) and order.get_value(common.CLAIMED_AT)
    held = since and since >= runtime.now() - timedelta(minutes=common.window_minutes())
    return order.get_value("orderstatus") == common.OPEN and not held


def tell_who_won(form: Form, lost: dict[str, str]) -> None:
    numbers = defaultdict(list)
    for order, number in lost.items():
        numbers[owner(order).get("text")].append(number)
    for winner, taken in numbers.items():
        title = f"Went to {winner}:" if winner else "Changed since your list was loaded:"
        form.add_page_init_message(MessageType.WARNING, title, ", ".join(taken))


def owner(order: str) -> dict[str, str]:
    """The batch that claimed it last, as a value and a text. Empty if none has."""
    found = search.lookup_fields("salesorder", order, [common.CLAIMED_BY]).get(common.CLAIMED_BY)
    return found[0] if found else {}


def get_input_data(context: InputContext) -> object:
    # The attempt that was cut short may have marked its batches already.
    return common.take_batches(common.PENDING, *([common.PROCESSING] if context.is_restarted else []))


def pick(context: MapContext) -> None:
    batch, order = common.batch_and_order(context)
    if owner(order).get("value") != batch:
        log.audit("Skipped", f"Order {order} no longer belongs to batch {batch}.")
        return
    try:
        # A claim can lapse in mid-pick, and a restart repeats the call. External IDs allow one of each.
        with expecting("DUP_CSTM_RCRD_ENTRY"):
            save_as(common.new_ticket(batch, order), f"pick-ticket-{order}")
        with expecting("DUP_RCRD", "VALID_LINE_ITEM_REQD"):
            save_as(common.new_fulfillment(order), f"pick-fulfillment-{order}")
    finally:
        if owner(order).get("value") == batch:
            record.submit_fields("salesorder", order, {common.QUEUED: False})


def save_as(new: record.Record, external_id: str) -> None:
    new.set_value("externalid", external_id)
    new.save()


@contextmanager
def expecting(*names: str) -> Iterator[None]:
    """These errors mean that someone else got there first. Any other is a real one."""
    try:
        yield
    except SuiteScriptError as error:
        if error.name not in names:
            raise


SCRIPTS = {
    common.SUITELET: EntryPoints(on_request=on_request),
    common.JOB: EntryPoints(get_input_data=get_input_data, map=pick, summarize=common.summarize),
    common.STARTER: EntryPoints(execute=common.start_if_waiting),
}
