from mocknetsuite.n.types import EntryPoints, MapContext, SuiteletContext
from orchestrator.flows.picking.scripts import common

# The quotes keep order 12 from matching 112. No index helps: each order is sought in each batch.
AVAILABLE = f"""
    NOT EXISTS (
        SELECT 1 FROM {common.BATCH} b
        WHERE b.{common.BATCH_STATUS} IN ('{common.PENDING}', '{common.PROCESSING}')
        AND b.{common.BATCH_ORDERS} LIKE '%"' || t.id || '"%'
    )"""


def on_request(context: SuiteletContext) -> None:
    form = common.new_form()
    if orders := common.ticked(context.request):
        common.hand_over(form, common.save_batch(list(orders)), orders)
    common.show_list(context, form, AVAILABLE)


def pick(context: MapContext) -> None:
    batch, order = common.batch_and_order(context)
    common.new_ticket(batch, order).save()
    common.new_fulfillment(order).save()


SCRIPTS = {
    common.SUITELET: EntryPoints(on_request=on_request),
    common.JOB: EntryPoints(get_input_data=common.take_pending_batches, map=pick, summarize=common.summarize),
    common.STARTER: EntryPoints(execute=common.start_if_waiting),
}
