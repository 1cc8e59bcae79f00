"""NetSuite's types of file."""

from dataclasses import dataclass
from pathlib import PurePosixPath


@dataclass(frozen=True)
class FileType:
    label: str
    extensions: str
    is_text: bool = False


# Assumed: the labels and extensions of the file types, and which of them hold text.
FILE_TYPES = {
    "APPCACHE": FileType("AppCache File", ".appcache", is_text=True),
    "AUTOCAD": FileType("AutoCad File", ".dwg"),
    "BMPIMAGE": FileType("BMP Image", ".bmp"),
    "CERTIFICATE": FileType("Certificate File", ".crt .cer .pem", is_text=True),
    "CONFIG": FileType("Configuration File", ".config", is_text=True),
    "CSV": FileType("CSV File", ".csv", is_text=True),
    "EXCEL": FileType("Excel File", ".xls .xlsx"),
    "FLASH": FileType("Flash Animation", ".swf"),
    "FREEMARKER": FileType("FreeMarker Template File", ".ftl", is_text=True),
    "GIFIMAGE": FileType("GIF Image", ".gif"),
    "GZIP": FileType("GNU Zip File", ".gz"),
    "HTMLDOC": FileType("HTML File", ".html .htm", is_text=True),
    "ICON": FileType("Icon Image", ".ico"),
    "JAVASCRIPT": FileType("JavaScript File", ".js", is_text=True),
    "JPGIMAGE": FileType("JPEG Image", ".jpg .jpeg"),
    "JSON": FileType("JSON File", ".json", is_text=True),
    "MESSAGERFC": FileType("Message RFC", ".eml", is_text=True),
    "MISCBINARY": FileType("Other Binary File", ""),
    "MP3": FileType("MP3 Audio", ".mp3"),
    "MPEGMOVIE": FileType("MPEG Video", ".mpg .mpeg"),
    "MSPROJECT": FileType("Project File", ".mpp"),
    "PDF": FileType("PDF File", ".pdf"),
    "PJPGIMAGE": FileType("PJPEG Image", ".pjpeg"),
    "PLAINTEXT": FileType("Plain Text File", ".txt .log", is_text=True),
    "PNGIMAGE": FileType("PNG Image", ".png"),
    "POSTSCRIPT": FileType("PostScript File", ".ps .eps"),
    "POWERPOINT": FileType("PowerPoint File", ".ppt .pptx"),
    "QUICKTIME": FileType("QuickTime Video", ".mov"),
    "RTF": FileType("RTF File", ".rtf"),
    "SCSS": FileType("SCSS File", ".scss", is_text=True),
    "SMS": FileType("SMS File", ".sms", is_text=True),
    "STYLESHEET": FileType("CSS File", ".css", is_text=True),
    "SVG": FileType("SVG Image", ".svg", is_text=True),
    "TAR": FileType("Tar File", ".tar"),
    "TIFFIMAGE": FileType("TIFF Image", ".tif .tiff"),
    "VISIO": FileType("Visio File", ".vsd .vsdx"),
    "WEBAPPPAGE": FileType("SuiteScript Page", ".ssp", is_text=True),
    "WEBAPPSCRIPT": FileType("SuiteScript File", ".ss", is_text=True),
    "WORD": FileType("Word File", ".doc .docx"),
    "XMLDOC": FileType("XML File", ".xml", is_text=True),
    "XSD": FileType("XSD File", ".xsd", is_text=True),
    "ZIP": FileType("Zip File", ".zip"),
}

_BY_EXTENSION = {extension: key for key, each in FILE_TYPES.items() for extension in each.extensions.split()}


def type_of(name: str) -> str:
    """The type of a file that arrives with nothing but its name."""
    return _BY_EXTENSION.get(PurePosixPath(name).suffix.lower(), "MISCBINARY")
