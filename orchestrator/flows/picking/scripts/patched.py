from mocknetsuite.n import log, record
from mocknetsuite.n.types import EntryPoints, MapContext, SuiteletContext, SuiteScriptError
from orchestrator.flows.picking.scripts import common


def available(window: int) -> str:
    # A job that dies leaves its ticks behind, so an old one does not count.
    return f"NVL(t.{common.QUEUED}, 'F') = 'F' OR t.lastmodifieddate < {common.minutes_ago(window)}"


def on_request(context: SuiteletContext) -> None:
    form = common.new_form()
    if orders := common.ticked(context.request):
        for order in orders:
            set_queued(order, True)
        common.hand_over(form, common.save_batch(list(orders)), orders)
    common.show_list(context, form, available(common.window_minutes()))


def set_queued(order: str, queued: bool) -> None:
    try:
        record.submit_fields("salesorder", order, {common.QUEUED: queued})
    except SuiteScriptError as error:
        log.error(f"Order {order} keeps its old tick", error.message)


def pick(context: MapContext) -> None:
    batch, order = common.batch_and_order(context)
    try:
        common.new_ticket(batch, order).save()
        common.new_fulfillment(order).save()
    finally:
        set_queued(order, False)


SCRIPTS = {
    common.SUITELET: EntryPoints(on_request=on_request),
    common.JOB: EntryPoints(get_input_data=common.take_pending_batches, map=pick, summarize=common.summarize),
    common.STARTER: EntryPoints(execute=common.start_if_waiting),
}
