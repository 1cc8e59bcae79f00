"""N/xml."""

from xml.sax import saxutils

from mocknetsuite.scripting.steps import api


@api
def escape(xml_text: str) -> str:
    # Assumed: all five of XML's special characters become their named entities.
    return saxutils.escape(xml_text, {'"': "&quot;", "'": "&apos;"})
