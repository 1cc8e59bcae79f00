"""Small Map/Reduce scripts."""

import json
from types import SimpleNamespace

from mocknetsuite.n import record
from mocknetsuite.records import store
from tests.support import EXPENSES, map_reduce, run


def outcome(account, given, *, settings=None, **entry_points):
    """Run a Map/Reduce on that input, and return what its summarize saw."""
    seen = SimpleNamespace()

    def summarize(summary):
        seen.summary, seen.output = summary, list(summary.output)
        seen.input_error = summary.input_summary.error and json.loads(summary.input_summary.error)["name"]
        for name, stage in [("map", summary.map_summary), ("reduce", summary.reduce_summary)]:
            setattr(seen, f"{name}_keys", list(stage.keys))
            setattr(
                seen,
                f"{name}_errors",
                [(key, json.loads(text)["name"], no) for key, text, no in stage.errors],
            )

    get_input_data = given if callable(given) else lambda context: given
    deployment = map_reduce(
        get_input_data=get_input_data, summarize=summarize, settings=settings, **entry_points
    )
    seen.task = run(account, deployment)
    return seen


def echo(context):
    context.write(context.key, context.value)


def echo_values(context):
    context.write(context.key, context.values)


def post_bill(context):
    new = record.create("vendorbill")
    new.set_value("entity", store.ensure("vendor", "vendor", {"companyname": "Vendor"}))
    new.set_value("tranid", context.key)
    new.set_sublist_value("expense", "account", 0, EXPENSES)
    new.set_sublist_value("expense", "amount", 0, 1)
    context.write(context.key, [new.save() > 0, context.is_restarted])
