"""The formats that can be read, and how each is recognised.

A reader is named as `module:function` in `readers`, and imported only when a file needs it. What
it takes and gives depends on what the format holds:

- `text` and `document`: `(bytes, Settings) -> Document`. They differ in their limit on size.
- `records`: `(stream, Settings) -> Iterator[Record]`.
- `files`: `(Source, stream, Settings) -> Iterator[Source | Unreadable]`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any, Literal

from textassay.core.errors import InputError
from textassay.core.lazy import imported
from textassay.io.refusals import damaged

HEAD_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Format:
    """A file that starts with `magic` is of this format, whatever its name; others cannot be.

    `part` is the file inside a zip that marks it. `opening` is tried where the name says nothing.
    """

    name: str
    holds: Literal["text", "document", "records", "files"]
    reader: str
    suffixes: str
    magic: bytes = b""
    part: str = ""
    opening: bytes = b""
    seeks: bool = False

    def load(self) -> Callable[..., Any]:
        return imported("io.readers", self.reader)


_ZIP = rb"PK(?:\x03\x04|\x05\x06)"
_MAIL = rb"(?:(?i:From|To|Date|Subject|Received|Return-Path|Delivered-To|Message-ID|MIME-Version):.*\n(?:[ \t].*\n)*){3}"  # noqa: E501

PLAIN = Format("plain text", "text", "plain:read", ".txt .text")
FORMATS = (
    PLAIN,
    Format("Markdown", "text", "markdown:read", ".md .markdown .rmd .qmd"),
    Format("PDF", "document", "pdf:read", ".pdf", rb"\W{0,8}%PDF-\d\.\d"),
    Format("DOCX", "document", "docx:read", ".docx .docm .dotx", _ZIP, r"word/document\d?\.xml"),
    Format("XLSX", "records", "sheets:read", ".xlsx .xlsm", _ZIP, r"xl/workbook\.xml", seeks=True),
    Format("EPUB", "document", "epub:read", ".epub", _ZIP, r"META-INF/container\.xml"),
    Format("ODT", "document", "odt:read", ".odt .ott", _ZIP, r"META-INF/manifest\.xml"),
    Format("Office", "document", "office:refuse", "", rb"\xd0\xcf\x11\xe0"),
    Format("slides", "document", "office:refuse", "", _ZIP, r"ppt/.*\.xml|Index/Document\.iwa"),
    Format("RTF", "document", "rtf:read", ".rtf", rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    Format("HTML", "text", "html:read", ".html .htm .xhtml", opening=rb"(?i)<(?:!doctype )?html"),
    Format("XML", "text", "scholarly:read", ".xml .nxml .tei .jats", opening=rb"<\?xml|<TEI"),
    Format("LaTeX", "text", "latex:read", ".tex .latex .ltx", opening=rb"\\documentclass"),
    Format("e-mail", "text", "mail:read", ".eml .mht .mhtml", opening=_MAIL),
    Format("subtitles", "text", "subtitles:read", ".srt .vtt", opening=rb"WEBVTT|1\s+[\d:,]+ -->"),
    Format("JSON lines", "records", "json_records:read", ".jsonl .ndjson", opening=rb'\{\s*"\w+"'),
    Format("JSON", "records", "json_records:read_array", ".json"),
    Format("CSV", "records", "delimited:read", ".csv .tsv .tab"),
    Format("Parquet", "records", "parquet:read", ".parquet", rb"PAR1[\x00-\x1f]", seeks=True),
    Format("zip", "files", "archives:read_zip", ".zip", _ZIP, seeks=True),
    Format("tar", "files", "archives:read_tar", ".tar", rb"(?s).{257}ustar[\x00 ]", seeks=True),
    Format("gzip", "files", "archives:read_gzip", ".gz .tgz", rb"\x1f\x8b"),
    Format("bzip2", "files", "archives:read_bzip2", ".bz2", rb"BZh\d1AY"),
    Format("xz", "files", "archives:read_xz", ".xz", rb"\xfd7zXZ"),
)

_BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}
_MAGICS = [(re.compile(format.magic), format) for format in FORMATS if format.magic]
_OPENINGS = [(re.compile(format.opening), format) for format in FORMATS if format.opening]
_REMEDIES = {
    ".png .jpg .jpeg .gif .tif .tiff .bmp .webp .heic": "a picture. Run it through OCR first",
    ".rar .7z": "a kind of archive that cannot be read. Unpack it, or make a zip of it",
    ".bib .bbl .bst .cls .sty .css .js .eps .svg": "no document, but a part of one. Leave it out",
}


def is_zip(head: bytes) -> bool:
    return bool(re.match(_ZIP, head))


def recognise(name: str, head: bytes, stream: IO[bytes]) -> Format:
    """`stream` is read only if it is a zip, and must then be able to seek."""
    suffix = name[name.rfind(".") :].lower()
    named = _BY_SUFFIX.get(suffix)
    parts = _parts(stream, named) if is_zip(head) else []
    for magic, format in _MAGICS:
        marked = not format.part or any(re.fullmatch(format.part, part) for part in parts)
        # A Word file that has lost its main part is damaged, not an archive of XML files.
        if magic.match(head) and marked and not (format.holds == "files" and named and named.part):
            return format
    if named and named.magic:
        raise damaged(named.name, "" if head else "it is empty")
    if named:
        return named
    for suffixes, remedy in _REMEDIES.items():
        if suffix in suffixes.split():
            raise InputError("unsupported_format", f"it is {remedy}.")
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((format for opening, format in _OPENINGS if opening.match(start)), PLAIN)


def _parts(stream: IO[bytes], named: Format | None) -> list[str]:
    import zipfile

    try:
        with zipfile.ZipFile(stream) as package:
            return package.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise damaged(named.name if named else "zip") from error
    finally:
        stream.seek(0)
