"""N/crypto/random. It is seeded like all else here, so its values are not secret."""

import uuid
from random import Random

from mocknetsuite.errors import wrong_type
from mocknetsuite.scripting import session
from mocknetsuite.scripting.steps import api, step


@api
def generate_int(max: int, min: int = 0) -> int:
    if min >= max:
        raise wrong_type("max", "number greater than min")
    return _source("random.generateInt").randrange(min, max)


@api
def generate_uuid() -> str:
    return str(uuid.UUID(bytes=_source("random.generateUUID").randbytes(16), version=4))


def _source(call: str) -> Random:
    # Each call leaves an event, so the next has another seed even on a clock that stands still.
    with step(call):
        return session.current().dice(call)
