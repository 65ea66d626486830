"""Turn what an estimator measured into passages and words for the reader."""

from collections.abc import Iterable

import numpy as np

from textassay.core.document import Document, Span
from textassay.core.report import Passage
from textassay.text.arrays import Array
from textassay.text.view import View

_DECIMALS, _MOST_STRETCHES = 4, 120


def rounded(score: float) -> float:
    return round(float(score), _DECIMALS)


def located(
    document: Document, span: Span, label: str, score: float, note: str | None = None
) -> Passage:
    place = document.place(span.start)
    where = place.page, place.speaker, place.seconds
    return Passage(span.start, span.end, label, rounded(score), *where, note)


def passages(
    view: View, label: str, stretches: Iterable[tuple[int, int, float]], widen: bool = False
) -> tuple[Passage, ...]:
    """Turn scored ranges of normalised text, in order, into whole sentences of the original."""
    found: list[Passage] = []
    reached = 0
    for start, end, score in stretches:
        start, end = view.nearest_sentences(int(start), int(end), widen)
        if end > reached:
            spans = view.original(max(start, reached), end)
            found += [located(view.document, span, label, score) for span in spans]
            reached = end
    return tuple(found)


def even_edges(total: int, least: int) -> Array:
    """Cut `total` tokens into the stretches of a profile."""
    count = min(_MOST_STRETCHES, max(1, total // least)) if total else 0
    return np.arange(count + 1) * total // max(1, count)


def quoted(phrases: Iterable[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)
