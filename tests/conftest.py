from datetime import UTC, datetime

import pytest

from mocknetsuite import world
from mocknetsuite.records.opening import open_account
from mocknetsuite.scripting.session import Session, acting


class Still:
    def now(self):
        return datetime(2027, 1, 4, 17, 5, tzinfo=UTC)

    def wake(self):
        pass


@pytest.fixture
def account(db):
    """A newly opened account in virtual time, with the test acting as a person."""
    with world.entered(Still()), acting(Session("test")):
        open_account()
        yield
