import textwrap

import pytest

from orchestrator.rehearsal import simulated
from orchestrator.rehearsal.rehearsal import Plan
from tests.suitescript.support import module

# A small project with no SDF objects, so that its record type, fields and parameters are all inferred.
SCRIPTS = {
    "tally": (
        "Restlet",
        "record",
        """({post({id, by}) {
            const tally = record.load({type: "customrecord_tally", id}).getValue("custrecord_count");
            record.submitFields({type: "customrecord_tally", id, values: {custrecord_count: tally + by}});
        }})""",
    ),
    "page": (
        "Suitelet",
        "",
        "({onRequest({request}) { log.audit(request.method, request.parameters.say + request.body); }})",
    ),
    "fetch": (
        "ScheduledScript",
        "https runtime",
        """({execute() {
            const url = runtime.getCurrentScript().getParameter({name: "custscript_url"});
            for (const turn of [1, 2]) { const {code, body} = https.get({url}); log.audit(`${code}`, body); }
        }})""",
    ),
}


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Writes a rehearsal of that project, whose own lines begin at line 4, and gives its name."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scripts").mkdir()
    for name, (kind, modules, exports) in SCRIPTS.items():
        header = f"/**\n * @NApiVersion 2.1\n * @NScriptType {kind}\n */\n"
        (tmp_path / "scripts" / f"{name}.js").write_text(header + module(exports, modules))

    def write(text, start="empty", project="scripts"):
        body = textwrap.dedent(text).lstrip("\n")
        (tmp_path / "own.yaml").write_text(f"version: 1\nstart: {start}\nproject: {project}\n{body}")
        return "own.yaml"

    return write


@pytest.fixture
def play(scratch, written):
    def rehearse(text, scenario=None, **numbers):
        return simulated.rehearse(Plan.of(written(text), None, scenario, options=numbers))

    return rehearse
