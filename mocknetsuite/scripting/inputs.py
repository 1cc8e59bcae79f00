"""What `getInputData` may return, as the pairs that the next stage gets."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol, runtime_checkable

from mocknetsuite.errors import NotSimulated, SuiteScriptError
from mocknetsuite.scripting.contexts import as_pair

Pairs = Iterable[tuple[Any, Any]]


@runtime_checkable
class InputSource(Protocol):
    """An object, such as a search, that the platform runs itself."""

    def input_pairs(self) -> Pairs: ...


#: Readers of references such as `{"type": "suiteql", ...}`, which their N/ modules supply.
references: dict[str, Callable[[Mapping[str, Any]], Pairs]] = {}
_REFERENCE_TYPES = ("search", "suiteql", "query", "dataset", "file")


def needs_running(returned: Any) -> bool:
    """Whether the platform has to fetch the input, as opposed to having been handed it."""
    reference = isinstance(returned, Mapping) and returned.get("type") in _REFERENCE_TYPES
    return reference or isinstance(returned, InputSource)


def pairs(returned: Any) -> Iterator[tuple[str, str]]:
    return (as_pair(key, value) for key, value in _pairs(returned))


def _pairs(returned: Any) -> Pairs:
    # Documented: an array's keys are its indexes, and an object's are its property names.
    # Assumed: null means no pairs, and anything else, a ResultSet for one, is an input error.
    if returned is None:
        return ()
    if isinstance(returned, InputSource):
        return returned.input_pairs()
    if isinstance(returned, list | tuple):
        return enumerate(returned)
    if not isinstance(returned, Mapping):
        raise SuiteScriptError(
            "SSS_INVALID_INPUT_DATA", "getInputData must return an array, an object, a search or a file."
        )
    if not needs_running(returned):
        return returned.items()
    if (kind := returned["type"]) not in references:
        raise NotSimulated(f"a {kind} reference as Map/Reduce input")
    return references[kind](returned)
