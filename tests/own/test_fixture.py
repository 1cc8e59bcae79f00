"""The fixture, from a pytest of its own in a folder that has no configuration."""

import os
import subprocess
import sys
from pathlib import Path

from tests.own.support import RACE

THEIR_TESTS = """
import sys

def test_unused():
    assert not {"django", "pydantic", "mocknetsuite"} & sys.modules.keys()

def test_alone(rehearse):
    assert rehearse("own.yaml", records=2).passed

def test_together(rehearse):
    assert rehearse("own.yaml", lanes=4).passed

def test_in_python(rehearse):
    def one_vendor(query):
        assert len(query("SELECT id FROM vendor WHERE companyname = ?", "Acme")) == 1

    checks = {"one": one_vendor, "none": lambda query: query("SELECT id FROM vendor")}
    actors = {"Buyer": {"do": {"create": "vendor", "fields": {"companyname": "Acme"}}}}
    assert rehearse({"actors": actors, "checks": checks}).failed == ["none"]
    actors["Buyer"]["do"]["fields"]["companyname"] = "Other"
    assert rehearse({"actors": actors, "checks": checks}).failed == ["one", "none"]

def test_slip(rehearse):
    rehearse({"records": [{"create": "vendr"}], "checks": {"none": "SELECT id FROM vendor"}})
"""


def test_the_fixture_works_with_no_configuration_and_a_failure_shows_the_story(written, tmp_path):
    written(RACE)
    Path("test_theirs.py").write_text(THEIR_TESTS)
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("DJANGO", "SUITELAB"))
    }
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "orchestrator.pytest_plugin", "-p", "no:cacheprovider"],
        env=inherited | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )

    assert "2 failed, 3 passed" in ran.stdout, ran.stdout + ran.stderr
    assert "none_lost: 1 of 1" in ran.stdout
    assert "Shop, lane" in ran.stdout
    assert "rehearsal['records'][0]['create']: There is no record type 'vendr'" in ran.stdout
    assert not (tmp_path / ".suitelab").exists()
