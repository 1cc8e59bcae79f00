"""The ways in which a search or a query is turned down."""

from mocknetsuite.errors import NotSimulated, SuiteScriptError


def search_error(text: str) -> SuiteScriptError:
    # Reported: a query that cannot run gets SSS_SEARCH_ERROR_OCCURRED, with the cause in its message.
    return SuiteScriptError("SSS_SEARCH_ERROR_OCCURRED", f"Search error occurred: {text}")


def invalid(why: str) -> SuiteScriptError:
    # Reported: bad grouping and most other faults in a query read "Invalid or unsupported search".
    return search_error(f"Invalid or unsupported search: {why}.")


def too_complex() -> NotSimulated:
    return NotSimulated("a search or query that is this large or this deeply nested")
