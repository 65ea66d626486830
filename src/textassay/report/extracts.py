"""Documents as the checks see them."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from typing import Any

from textassay.core.document import Document, Unreadable
from textassay.report.safe import printable, printable_lines
from textassay.text.prose import prose


def render_prose(documents: Iterable[Document | Unreadable]) -> Iterator[str]:
    """The body with its quotations. If there are several documents, each is under its id."""
    documents = iter(documents)
    first = list(islice(documents, 2))
    for document in chain(first, documents):
        if isinstance(document, Document):
            text = printable_lines(prose(document))
            yield f"==> {printable(document.id)} <==\n{text}\n\n" if len(first) > 1 else f"{text}\n"


def render_records(documents: Iterable[Document | Unreadable]) -> Iterator[str]:
    return (json.dumps(_record(document)) + "\n" for document in documents)


def _record(document: Document | Unreadable) -> dict[str, Any]:
    from textassay.text.view import View

    about = {"id": document.id, "origin": document.origin.to_dict()}
    if isinstance(document, Unreadable):
        return {**about, "error": {"code": document.error.code, "message": document.error.message}}
    view = View(document)
    return {
        **about,
        "text": prose(document),
        "author": document.author,
        "label": document.label,
        "sha256": document.sha256,
        "words": view.word_count,
        "language": view.language,
        "encoding": document.encoding,
        "has_tracked_changes": document.tracked_changes,
        "notices": document.notices,
        "full_text": document.text,
        "regions": list(map(asdict, document.regions)),
        "places": list(map(asdict, document.places)),
        "error": None,
    }
