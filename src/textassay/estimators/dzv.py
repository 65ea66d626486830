"""Korenblat and Volkovich's distance between chunks of text, DZV, in closed form.

Let z be a chunk's vector of 3-gram ranks, centred and of unit length, so that Spearman's rho is
a dot product, and let m be the mean z of the chunks just before it. Then

    DZV(i, j) = |(z_i - z_j) . (m_i - m_j)|

All absent 3-grams share one rank. Subtracting it makes z sparse, and changes no product with a
centred vector, so only one side of each product need be dense.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from textassay.features.ngrams import Counts, Lookup, count_ngrams
from textassay.features.vocabulary import Vocabulary
from textassay.text.arrays import Array, ranges
from textassay.text.characters import code_points

_LANDMARKS_AT_ONCE = 512


def count_chunks(
    texts: Sequence[Array], length: int, delay: int, lookup: Lookup
) -> tuple[Counts, Array]:
    """Count 3-grams in each whole chunk, and list the rows with `delay` chunks before them."""
    sizes = np.array([len(text) // length for text in texts], dtype=np.intp)
    chunks = (
        chunk
        for text, size in zip(texts, sizes, strict=True)
        for chunk in text[: size * length].reshape(size, length)
    )
    scored = ranges(sizes.cumsum() - sizes + delay, np.maximum(sizes - delay, 0))
    return count_ngrams(chunks, [3], lookup), scored


@dataclass(frozen=True, slots=True)
class Landmarks:
    """Chunks to measure against: dense z and m, a column each, and z . m."""

    z: Array
    m: Array
    own: Array


class Chunks:
    """The rank vectors of consecutive chunks, of which the rows `scored` are measured."""

    def __init__(self, counts: Counts, scored: Array, width: int, delay: int) -> None:
        self._ranks = counts.to_scipy(width, _scaled_ranks(counts, width))
        self.scored = scored
        before = ranges(scored - delay, np.full(len(scored), delay))
        averaging = Counts(
            np.arange(len(scored) + 1) * delay, before, np.full(len(before), 1 / delay)
        )
        self._averaging = averaging.to_scipy(len(counts))

        z, m = self._ranks[scored], self._averaging @ self._ranks
        self._own = _row_sums(z.multiply(m)) - _row_sums(z) * _row_sums(m) / width

    def landmarks(self, which: Array) -> Landmarks:
        """`which` indexes the scored chunks."""
        z, m = self._ranks[self.scored[which]], self._averaging[which] @ self._ranks
        return Landmarks(_centred_columns(z), _centred_columns(m), self._own[which])

    def dzv(self, others: Landmarks) -> Array:
        """One row for each scored chunk and one column for each landmark."""
        crossed = self._ranks[self.scored] @ others.m + self._averaging @ (self._ranks @ others.z)
        distances: Array = np.abs(self._own[:, None] + others.own - crossed)
        return distances

    def dzv_within(self) -> Iterator[Array]:
        """DZV between all scored chunks, some columns at a time."""
        everything = np.arange(len(self.scored))
        for start in everything[::_LANDMARKS_AT_ONCE]:
            yield self.dzv(self.landmarks(everything[start : start + _LANDMARKS_AT_ONCE]))


def dzv_between(first: str, second: str, length: int, delay: int) -> Array:
    """DZV between each scored chunk of two texts, over the 3-grams that either has."""
    vocabulary = Vocabulary()
    counted = [
        count_chunks([code_points(t)], length, delay, vocabulary.learn) for t in (first, second)
    ]
    a, b = (Chunks(counts, scored, len(vocabulary), delay) for counts, scored in counted)
    return a.dzv(b.landmarks(np.arange(len(b.scored))))


def _scaled_ranks(counts: Counts, width: int) -> Array:
    """Each count's average rank above that of the zeros, over its row's centred length."""
    rows = counts.rows
    levels = int(counts.values.max(initial=0)) + 1
    ties = np.bincount(rows * levels + counts.values, minlength=len(counts) * levels)
    ties = ties.reshape(len(counts), levels)
    among_present = (ties.cumsum(axis=1) - (ties - 1) / 2)[rows, counts.values]
    ranks = among_present + ((width - np.diff(counts.bounds) - 1) / 2)[rows]
    squared = counts.row_sums(ranks**2) - counts.row_sums(ranks) ** 2 / width
    # A chunk whose counts are all equal has no ranking, and correlates with nothing.
    lengths = np.where(squared > 1e-6, np.sqrt(np.abs(squared)), np.inf)
    return np.divide(ranks, lengths[rows])


def _row_sums(matrix: Any) -> Array:
    return np.asarray(matrix.sum(axis=1)).ravel()


def _centred_columns(rows: Any) -> Array:
    dense: Array = rows.T.toarray(order="C")
    dense -= dense.mean(axis=0)
    return dense
