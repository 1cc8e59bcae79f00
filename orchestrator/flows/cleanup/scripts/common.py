"""What the variants agree on: which vendors, and what each should hold."""

from mocknetsuite.n import search

SCHEDULED = "customscript_vendor_cleanup_ss"
MAP_REDUCE = "customscript_vendor_cleanup_mr"
NIGHTLY = "customdeploy_vendor_cleanup"
SECOND_PASS = "customdeploy_vendor_cleanup_again"

REMIT_BY = "custentity_remit_by"
BY_EMAIL, BY_POST = "Email", "Post"


def active_vendors() -> search.Search:
    return search.create("vendor", [["isinactive", "is", "F"]], ["entityid"])


def remit_by(email: str | None) -> str:
    """How a vendor is told that it has been paid."""
    return BY_EMAIL if email else BY_POST
