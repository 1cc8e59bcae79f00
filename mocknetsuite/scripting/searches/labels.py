"""What a saved search's columns are called when nobody has named them."""

from dataclasses import replace

from mocknetsuite.query.search.definition import Column, Summary
from mocknetsuite.records import schema

# Documented: a search heads these columns so, whatever a record's page calls them.
_STANDARD = {
    "amount": "Amount",
    "createdfrom": "Created From",
    "creditamount": "Amount (Credit)",
    "datecreated": "Date Created",
    "debitamount": "Amount (Debit)",
    "entity": "Name",
    "entityid": "Name",
    "externalid": "External ID",
    "internalid": "Internal ID",
    "isinactive": "Inactive",
    "itemid": "Name",
    "lastmodifieddate": "Last Modified",
    "line": "Line ID",
    "mainline": "*",
    "memomain": "Memo (Main)",
    "postingperiod": "Period",
    "quantityshiprecv": "Quantity Fulfilled/Received",
    "rate": "Item Rate",
    "statusref": "Status",
    "subsidiarynohierarchy": "Subsidiary (no hierarchy)",
    "trandate": "Date",
    "tranid": "Document Number",
    "type": "Type",
}
_SUMMARIES = {
    Summary.COUNT: "Count",
    Summary.SUM: "Sum",
    Summary.MIN: "Minimum",
    Summary.MAX: "Maximum",
    Summary.AVG: "Average",
}


def labelled(search_type: str, column: Column) -> Column:
    # Assumed: each column of a loaded search has a label, which is its field's unless it was given another.
    return column if column.label else replace(column, label=_label(search_type, column))


def heading(search_type: str, column: Column) -> str:
    # Assumed: in a CSV file, a summary with no label of its own is headed Sum of Amount, and so on.
    label = labelled(search_type, column).label or ""
    summary = column.summary and _SUMMARIES.get(column.summary)
    return f"{summary} of {label}" if summary and not column.label else label


def _label(search_type: str, column: Column) -> str:
    if column.name in _STANDARD:
        return _STANDARD[column.name]
    if column.name.startswith("formula"):
        return f"Formula ({column.name.removeprefix('formula').title()})"
    types = [
        each for each in schema.record_types().values() if column.join or search_type in (each.id, each.group)
    ]
    fields = (part.by_id.get(column.name) for each in types for part in (each, *each.sublists))
    return next((field.label for field in fields if field), column.name)
