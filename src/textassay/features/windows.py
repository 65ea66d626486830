"""Cut texts' wording into stretches of the size that a model was trained on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textassay.core.batching import batched
from textassay.features.streams import symbols_of
from textassay.text.arrays import (
    Array,
    bounds_of,
    places_in_rows,
    row_slices,
    running_totals,
    sizes,
)
from textassay.text.batch import Batch
from textassay.text.tokens import Tokens, joined
from textassay.text.view import View

_TOKENS_AT_ONCE = 30_000


@dataclass(frozen=True, slots=True)
class Window:
    """Tokens `start` to `end` of a view's wording."""

    view: View
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def tokens(self) -> Tokens:
        return self.view.wording[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Windows:
    """Many end to end, between `bounds`. `after_sentences` numbers the tokens that follow one."""

    tokens: Tokens
    bounds: Array
    after_sentences: Array

    def symbols(self, stream: str) -> Iterator[Array]:
        symbols, edges = symbols_of(stream, self.tokens)
        return (symbols[own] for own in row_slices(edges[self.bounds]))


def even_windows(batch: Batch, size: int) -> tuple[Windows, Array]:
    """Equal windows of about `size` tokens that cover each text, and the bounds of each text's."""
    tokens = batch.wording
    texts = tokens.bounds(batch.edges)
    counts = np.maximum(1, np.rint(sizes(texts) / size).astype(int))
    numbers = places_in_rows(counts)
    starts = texts[:-1].repeat(counts) + sizes(texts).repeat(counts) * numbers // counts.repeat(
        counts
    )
    windows = Windows(
        tokens, np.append(starts, len(tokens)), tokens.starts.searchsorted(batch.sentence_ends)
    )
    return windows, running_totals(counts)


def random_windows(view: View, size: int, most: int, random: "np.random.Generator") -> list[Window]:
    """Windows at random places, so that neither a text's length nor its opening is learned."""
    total = len(view.wording)
    count = min(most, max(1, round(total / size)))
    starts = random.integers(max(0, total - size) + 1, size=count).tolist()
    return [Window(view, start, min(start + size, total)) for start in starts]


def laid_out(windows: Iterable[Window], with_sentences: bool = False) -> Iterator[Windows]:
    """A few at a time."""
    for some in batched(windows, len, _TOKENS_AT_ONCE):
        tokens, bounds = joined([window.tokens for window in some])
        yield Windows(tokens, bounds, _after_sentences(some) if with_sentences else bounds[:0])


def window_symbols(stream: str, windows: Iterable[Window]) -> list[Array]:
    return [symbols for some in laid_out(windows) for symbols in some.symbols(stream)]


def _after_sentences(windows: Sequence[Window]) -> Array:
    places = []
    for window, first in zip(windows, bounds_of(windows), strict=False):
        own = window.view.wording.starts.searchsorted(window.view.sentence_ends)
        places.append(own[(own > window.start) & (own < window.end)] - window.start + first)
    return np.concatenate(places)
