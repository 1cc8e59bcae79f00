import pytest

from mocknetsuite.records.opening import open_account
from mocknetsuite.scripting.session import Session, acting
from orchestrator.drivers.simulated import Simulation


@pytest.fixture
def account(transactional_db):
    """A newly opened account in virtual time, with the test acting as a person."""
    with Simulation().entered() as simulation, acting(Session("test")):
        open_account()
        yield simulation
