"""Pages of results, as N/search and N/query both count them."""

from collections.abc import Sized

from mocknetsuite.errors import SuiteScriptError

# Documented: a page holds from 5 to 1,000 results, 50 unless told, and there are at most 1,000 pages.
# Assumed: a page size outside that range is brought within it.
MIN_PAGE_SIZE, PAGE_SIZE, MAX_PAGE_SIZE, MAX_PAGES = 5, 50, 1_000, 1_000


def page_size(asked: int) -> int:
    return max(MIN_PAGE_SIZE, min(asked or PAGE_SIZE, MAX_PAGE_SIZE))


def sizes(count: int, size: int) -> list[int]:
    return [min(size, count - start) for start in range(0, count, size)[:MAX_PAGES]]


def check(index: int, pages: Sized) -> None:
    # Assumed: a page that was not counted gets INVALID_PAGE_RANGE.
    if not (isinstance(index, int) and 0 <= index < len(pages)):
        raise SuiteScriptError("INVALID_PAGE_RANGE", "Invalid page range: fetch.")
