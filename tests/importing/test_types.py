"""Every record type takes an export of its own records."""

from mocknetsuite.importing import generating
from mocknetsuite.records import references, schema, store
from tests.importing.support import imported, written


def exported(record):
    """By the labels of its body and the ids of its lines, with every value as text."""
    body = [each for each in record.type.fields if record.values.get(each.id) is not None]
    own = [references.text(each, record.values[each.id]) for each in body]
    lines = [
        {f"{sublist.id}.{each.id}": references.text(each, line.get(each.id)) for each in sublist.fields}
        for sublist, line in record.line_rows()
    ]
    on_lines = list(dict.fromkeys(name for line in lines for name in line))
    header = ["Internal ID", *(f"{each.label} (Main)" for each in body), *on_lines]
    return written([header, *([record.id, *own, *map(line.get, on_lines)] for line in lines or [{}])])


def test_a_record_of_any_type_is_unchanged_by_its_own_export(account, subtests):
    for type_id, record_type in dict(schema.record_types()).items():
        if record_type.model.__module__.startswith("mocknetsuite.records"):
            with subtests.test(type_id):
                record = store.load(type_id, generating.generate(type_id, 1).first_id)

                report = imported(type_id, exported(record), dates="month-first", decimal="point")

                assert (report.created, report.updated, report.unchanged) == (0, 0, 1)
