import pytest
from hypothesis import HealthCheck, settings

from mocknetsuite.records.opening import open_account
from mocknetsuite.scripting.session import Session, acting
from orchestrator.drivers.live import clock
from orchestrator.drivers.simulated import Simulation

pytest_plugins = ["tests.processes", "tests.chromium"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption("--thorough", action="store_true", help="add the long tests, as CI does")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path_factory, monkeypatch):
    """A sandbox's locks go beside its database, which for one in memory is the working directory."""
    monkeypatch.chdir(tmp_path_factory.getbasetemp())


@pytest.fixture
def account(transactional_db):
    """A newly opened account in virtual time, with the test acting as a person."""
    with Simulation().entered() as simulation, acting(Session("test")):
        open_account()
        yield simulation


@pytest.fixture
def pages(account, client, django_user_model):
    """A signed-in administrator's client, on an account in virtual time."""
    clock.start_at(account.now())
    client.force_login(django_user_model.objects.create(username="admin", is_staff=True, is_superuser=True))
    return client


@pytest.fixture
def scratch(django_db_blocker):
    """Lets a test run simulated rehearsals, each of which brings its own database."""
    with django_db_blocker.unblock():
        yield
