"""N/cache."""

from datetime import timedelta
from functools import partial
from typing import Any

from mocknetsuite import db
from mocknetsuite.account import kept
from mocknetsuite.errors import SuiteScriptError, missing_argument, wrong_type
from mocknetsuite.n import runtime
from mocknetsuite.scripting import latency
from mocknetsuite.scripting.callbacks import Calls, calls_back
from mocknetsuite.scripting.contexts import Stringified, stringify
from mocknetsuite.scripting.steps import api, step

# Documented: Cache.get, put and remove cost 1 unit each, and get costs 2 when its loader runs.
UNITS = 1
# Documented: a cache's name holds 1 KB, a key 4 KB and a value 500 KB.
MOST_KILOBYTES = {"name": 1, "key": 4, "value": 500}
# Documented: a value's ttl is at least 300 s, and without one it has no limit.
# Assumed: a shorter ttl counts as 300 s. No value vanishes early, as one can in NetSuite.
SHORTEST_TTL, LONGEST_TTL = 300, 2**31

SCOPES = ("PRIVATE", "PROTECTED", "PUBLIC")


class Cache:
    def __init__(self, name: str, scope: str) -> None:
        self.name = name
        self.scope = scope
        # Documented: a private cache is one script's own. A protected one is shared by the scripts that are
        # in no bundle, which here is all of them.
        self._place = ("cache", scope, runtime.get_current_script().id if scope == "PRIVATE" else None, name)

    @calls_back
    def get(self, key: str, loader: Any = None, ttl: int | None = None) -> Calls[str | None]:
        with step("Cache.get", units=UNITS, seconds=latency.CACHE) as event:
            event.detail = self._describe(key)
            value = kept.get(self._key(key))
        if value is not None or loader is None:
            return value
        if not callable(loader):
            raise wrong_type("loader", "function")
        # Assumed: nothing stops two scripts from running their loaders at once, and null is not kept.
        if (loaded := (yield partial(loader, {"key": key}))) is None:
            return None
        self.put(key, value := stringify(loaded), ttl)
        return value

    @api
    def put(self, key: str, value: Stringified, ttl: int | None = None) -> None:
        if value is None:
            raise missing_argument("Cache.put", "value")
        lifetime = None if ttl is None else timedelta(seconds=min(max(ttl, SHORTEST_TTL), LONGEST_TTL))
        with step("Cache.put", units=UNITS, seconds=latency.CACHE, writes=True) as event:
            event.detail = self._describe(key)
            # Documented: a value that is not a string is kept, and comes back, as JSON text.
            kept.put(self._key(key), _within_limit("value", stringify(value)), lifetime)

    @api
    def remove(self, key: str) -> None:
        with step("Cache.remove", units=UNITS, seconds=latency.CACHE, writes=True) as event:
            event.detail = self._describe(key)
            kept.remove(self._key(key))

    @api
    def to_json(self) -> dict[str, str]:
        return {"name": self.name, "scope": self.scope}

    def _key(self, key: str) -> kept.Key:
        return (*self._place, _within_limit("key", key))

    def _describe(self, key: str) -> str:
        return db.storable(f"{self.name}: {key}"[:200])


@api
def get_cache(name: str, scope: str = "PRIVATE") -> Cache:
    if scope not in SCOPES:
        raise SuiteScriptError("SSS_INVALID_TYPE_ARG", f"{scope!r} is not one of cache.Scope.")
    return Cache(_within_limit("name", name), scope)


def _within_limit(part: str, text: str) -> str:
    if len(text.encode(errors="replace")) > MOST_KILOBYTES[part] * 1024:
        # Assumed: the error for a name, key or value that is too long.
        raise SuiteScriptError(
            "EXCEEDED_MAX_FIELD_LENGTH", f"A cache's {part} may hold {MOST_KILOBYTES[part]} KB."
        )
    return text
