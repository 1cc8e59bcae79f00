RACE = """
    numbers: {records: 4, lanes: 1}
    records:
      - {create: customrecord_tally, as: tally, fields: {custrecord_count: 0}}
    actors:
      Shop:
        count: $records
        at_once: $lanes
        do: {restlet: customscript_tally, body: {id: $tally, by: 1}}
    checks:
      none_lost: SELECT id, custrecord_count FROM customrecord_tally WHERE custrecord_count <> $records
"""


def problems(report, name):
    [check] = [check for check in report.checks if check.name == name]
    return [example.problem for example in check.examples]
