"""Arithmetic on the regions of a document."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from textassay.core.document import Document, Region, Span

S = TypeVar("S", bound=Span)


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same characters as ranges in order, of which no two touch."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined


def overlapping(ordered: Sequence[S], span: Span) -> Sequence[S]:
    first = bisect_right(ordered, span.start, key=lambda other: other.end)
    return ordered[first : bisect_left(ordered, span.end, key=lambda other: other.start)]


def pieces_outside(text: str, ordered: Iterable[Span]) -> Iterator[str]:
    position = 0
    for span in ordered:
        yield text[position : span.start]
        position = span.end
    yield text[position:]


def text_outside(text: str, ordered: Iterable[Span]) -> str:
    return "".join(pieces_outside(text, ordered))


def set_aside(document: Document, found: Iterable[Region]) -> Document:
    return replace(document, regions=partition(len(document.text), document.regions, found))


def partition(length: int, given: Iterable[Region], found: Iterable[Region]) -> tuple[Region, ...]:
    """Give parts of the body other kinds. Where two claim a character, the first to start wins.

    The result is in order, and covers the whole text.
    """
    known = sorted((r for r in given if r.kind != "body"), key=lambda r: r.start)
    taken = merged(known)
    claims, reached = list(known), 0
    for region in sorted(found, key=lambda region: region.start):
        position = max(region.start, reached)
        for other in (*overlapping(taken, region), Span(region.end, region.end)):
            if position < other.start:
                claims.append(Region(position, other.start, region.kind))
            position = max(position, other.end)
        reached = max(reached, region.end)

    regions, position = [], 0
    for region in sorted(claims, key=lambda region: region.start):
        if position < region.start:
            regions.append(Region(position, region.start, "body"))
        regions.append(region)
        position = max(position, region.end)
    if position < length:
        regions.append(Region(position, length, "body"))
    return tuple(regions)
