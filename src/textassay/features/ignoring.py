"""Set aside text that is known not to be the writer's, such as an assignment's prompt."""

from collections.abc import Iterable, Iterator

import numpy as np

from textassay.core.document import Document, Region
from textassay.features.ngrams import ngram_keys
from textassay.text.arrays import Array, ranges, runs
from textassay.text.characters import PUNCTUATION, kinds
from textassay.text.regions import set_aside
from textassay.text.view import View

# Long enough that a writer who only uses the prompt's terms loses nothing.
_RUN_WORDS = 8


class Ignored:
    """Matches runs of words, whatever their case, wrapping or punctuation."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: dict[int, list[Array]] = {}
        for text in texts:
            ids = View(text).words.ids
            if length := min(_RUN_WORDS, len(ids)):
                self._runs.setdefault(length, []).append(_run_keys(ids, length))

    def __call__(self, document: Document) -> Document:
        if not self._runs:
            return document
        # The whole text, since a prompt may hold a quotation or a reference of its own.
        return set_aside(document, self._regions(View(document.text)))

    def _regions(self, view: View) -> Iterator[Region]:
        words = view.words
        covered = np.zeros(len(words), dtype=bool)
        for length, keys in self._runs.items():
            firsts = np.flatnonzero(np.isin(_run_keys(words.ids, length), np.concatenate(keys)))
            covered[ranges(firsts, np.full(len(firsts), length))] = True
        is_mark = kinds(view.normalised.points) == PUNCTUATION
        for first, last in zip(*runs(covered), strict=True):
            start, end = int(words.starts[first]), int(words.ends[last - 1])
            while start > 0 and is_mark[start - 1]:
                start -= 1
            while end < len(is_mark) and is_mark[end]:
                end += 1
            span = view.normalised.original(start, end)
            yield Region(span.start, span.end, "furniture")


def _run_keys(ids: Array, length: int) -> Array:
    ((_, keys),) = ngram_keys(ids, [length])
    return keys
