"""The body of a document with its quotations, fit to be read."""

import re
import unicodedata

from textassay.core.document import Document
from textassay.text.hyphenation import line_end_hyphens
from textassay.text.regions import merged, pieces_outside, text_outside

_LIGATURE_OR_SOFT_HYPHEN = re.compile("[\ufb00-\ufb06\u00ad\ufeff]")


def prose(document: Document) -> str:
    aside = merged(r for r in document.regions if r.kind not in ("body", "quotation"))
    pieces = (piece.strip() for piece in pieces_outside(document.text, aside))
    text = "\n\n".join(filter(None, pieces)).replace("\r\n", "\n").replace("\r", "\n")
    return without_ligatures(text_outside(text, line_end_hyphens(text)))


def without_ligatures(text: str) -> str:
    return text if text.isascii() else _LIGATURE_OR_SOFT_HYPHEN.sub(_spelled_out, text)


def _spelled_out(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match.group()) if match.group().isalpha() else ""
