"""Find a document's statements and quotations, and look each up in its sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from textassay.checks.sources.cases import Case, gather
from textassay.checks.sources.quotations import check_quotations
from textassay.core.document import Document
from textassay.core.progress import tracked
from textassay.core.report import Quotation
from textassay.retrieval.library import Library, open_library
from textassay.retrieval.search import Search
from textassay.text.language import is_foreign
from textassay.text.outline import outline
from textassay.text.plural import counted
from textassay.text.statements import statements
from textassay.text.terms import terms
from textassay.text.view import BODY_AND_QUOTATIONS

_SETTING_SENTENCES = 2


@dataclass(frozen=True, slots=True)
class Draft:
    """A document with its statements looked up. `obstacle` says why there are none to judge."""

    document: Document
    cases: Sequence[Case] = ()
    quotations: Sequence[Quotation] = ()
    remarks: Sequence[str] = ()
    obstacle: str | None = None


def look_up(document: Document, shared: Library | None) -> Draft:
    own = _own_library(document.sources) if document.sources else None
    libraries = [library for library in (own, shared) if library]
    search = Search([library.index for library in libraries], document)
    remarks = list(_remarks(libraries, search))
    draft = outline(document, BODY_AND_QUOTATIONS)
    found = list(statements(draft.sentences))
    if obstacle := _obstacle(libraries, search, [s.sentence.text for s in found]):
        return Draft(document, remarks=remarks, obstacle=obstacle)
    each = [terms(statement.sentence.text) for statement in found]
    cases = []
    for at, statement in enumerate(tracked(found, "Searching the sources")):
        around = chain(
            each[max(0, at - _SETTING_SENTENCES) : at], each[at + 1 : at + 1 + _SETTING_SENTENCES]
        )
        cases.append(gather(statement, frozenset(chain.from_iterable(around)), search))
    return Draft(document, cases, list(check_quotations(draft, search)), remarks)


@lru_cache(maxsize=16)
def _own_library(texts: tuple[str, ...]) -> Library:
    return open_library(texts)


def _obstacle(libraries: Sequence[Library], search: Search, sentences: list[str]) -> str | None:
    if not libraries:
        return "There are no sources to check against. Name them with --sources."
    if search.is_empty:
        if search.foreign:
            return "The sources are in another language than English, which this check needs."
        if search.own_copies:
            return "The only source is this document itself, which is no evidence for it."
        return "The sources are empty: they hold no readable text."
    if not sentences:
        return "The text makes no statement to check: it is empty, or only headings and questions."
    if is_foreign(" ".join(sentences[:40])):
        return "The text is in another language than English, which this check needs."
    return None


def _remarks(libraries: Sequence[Library], search: Search) -> Iterator[str]:
    for library in libraries:
        yield from (f"A source could not be read. {failure}" for failure in library.failures)
        yield from (f"A source was read in part. {gap}" for gap in library.gaps)
    if search.own_copies:
        yield "This document is among its own sources, and was left out of them."
    if search.foreign:
        yield f"Left out, for being in another language: {counted(search.foreign, 'source')}."
