"""Cut a text's wording into stretches of the size that a model was trained on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from textassay.features.streams import symbols_of
from textassay.text.arrays import Array, row_slices
from textassay.text.batch import batched
from textassay.text.tokens import Tokens, joined
from textassay.text.view import View

TOKENS_AT_ONCE = 30_000


@dataclass(frozen=True, slots=True)
class Window:
    view: View
    tokens: Tokens


def even_windows(view: View, size: int) -> list[Window]:
    """Equal windows of about `size` tokens that cover the text: always at least one."""
    total = len(view.wording)
    count = max(1, round(total / size))
    if count == 1:
        return [Window(view, view.wording)]
    bounds = [total * index // count for index in range(count + 1)]
    return [Window(view, view.wording[start:end]) for start, end in pairwise(bounds)]


def random_windows(view: View, size: int, most: int, random: "np.random.Generator") -> list[Window]:
    """Windows at random places, so that neither a text's length nor its opening is learned."""
    total = len(view.wording)
    count = min(most, max(1, round(total / size)))
    starts = random.integers(max(0, total - size) + 1, size=count)
    return [Window(view, view.wording[start : start + size]) for start in starts]


def window_symbols(stream: str, windows: Iterable[Window]) -> Iterator[Array]:
    for rows in batched((window.tokens for window in windows), len, TOKENS_AT_ONCE):
        tokens, bounds = joined(rows)
        symbols, edges = symbols_of(stream, tokens)
        yield from (symbols[own] for own in row_slices(edges[bounds]))
