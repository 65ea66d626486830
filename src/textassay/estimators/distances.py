"""The field's distances between rows of frequencies. A new one is a function and a table entry."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from textassay.text.arrays import Array, unit_rows

_CELLS_AT_ONCE = 1 << 16


@dataclass(frozen=True, slots=True)
class Distance:
    """`terms` gives each feature's part, for rows that broadcast; `finish` turns their sum into
    the distance. A `standardised` distance compares z-scores, and a `unit` one rows of length 1.
    The terms of an `additive` one owe nothing to the other features.
    """

    terms: Callable[[Array, Array], Array]
    finish: Callable[[Array, int], Array] = lambda sums, _: sums
    standardised: bool = False
    unit: bool = False
    additive: bool = True

    def between(self, rows: Array, known: Array) -> Array:
        if self.unit:
            return np.abs(1 - rows @ known.T)
        return self.finish(self._sums(rows, known), known.shape[1])

    def widening(self, rows: Array, widths: Iterable[int]) -> Iterator[Array]:
        """Between all rows of frequencies, over their first few columns, for rising `widths`."""
        sums = np.zeros((len(rows), len(rows)))
        for start, end in pairwise([0, *widths]):
            part = np.ascontiguousarray(rows[:, start if self.additive else 0 : end])
            scaled = Scale(self, part)(part)
            if self.additive:
                sums = sums + self._sums(scaled, scaled)
            yield self.finish(sums, end).copy() if self.additive else self.between(scaled, scaled)

    def _sums(self, rows: Array, known: Array) -> Array:
        width = max(1, known.shape[1])
        step = max(1, _CELLS_AT_ONCE // width)
        height = max(1, step // max(1, len(known)))
        sums = np.zeros((len(rows), len(known)))
        for left, top in product(range(0, len(known), step), range(0, len(rows), height)):
            terms = self.terms(rows[top : top + height, None], known[left : left + step])
            sums[top : top + height, left : left + step] = np.einsum("ijk->ij", terms)
        return sums


def _absolute(row: Array, known: Array) -> Array:
    differences = known - row
    return np.abs(differences, out=differences)


def _by_rank(row: Array, known: Array) -> Array:
    """The weights are stylo's, which start a little above 1."""
    return _absolute(row, known) * (np.arange(row.shape[-1] + 1, 1, -1) / row.shape[-1])


def _squared(row: Array, known: Array) -> Array:
    return np.square(known - row)


def _product(row: Array, known: Array) -> Array:
    return -known * row


def _canberra(row: Array, known: Array) -> Array:
    return np.abs(known - row) / np.maximum(known + row, 1e-30)


def _min_max(row: Array, known: Array) -> Array:
    return np.abs(known - row) / np.maximum(
        np.maximum(known, row).sum(axis=-1, keepdims=True), 1e-30
    )


def _kullback_leibler(row: Array, known: Array) -> Array:
    """Of the row from each known one. A little of the row is mixed in, where JGAAP skips zeros."""
    return row * np.log(np.maximum(row, 1e-30) / np.maximum(0.99 * known + 0.01 * row, 1e-30))


DISTANCES = {
    "burrows": Distance(_absolute, lambda sums, width: sums / width, standardised=True),
    "eder": Distance(_by_rank, standardised=True, additive=False),
    "argamon": Distance(_squared, lambda sums, width: np.sqrt(sums) / width, standardised=True),
    "cosine-delta": Distance(_product, standardised=True, unit=True, additive=False),
    "min-max": Distance(_min_max, additive=False),
    "cosine": Distance(_product, unit=True, additive=False),
    "manhattan": Distance(_absolute),
    "canberra": Distance(_canberra),
    "kullback-leibler": Distance(_kullback_leibler),
}


class Scale:
    """Puts rows in the form that a distance compares, by the means and deviations of `known`."""

    def __init__(self, distance: Distance, known: Array) -> None:
        self._distance = distance
        if distance.standardised:
            deviations = known.std(axis=0, ddof=1) if len(known) > 1 else np.zeros(known.shape[1])
            self._mean, self._deviation = (
                known.mean(axis=0),
                np.where(deviations > 0, deviations, np.inf),
            )

    def __call__(self, rows: Array) -> Array:
        if self._distance.standardised:
            rows = (rows - self._mean) / self._deviation
        return unit_rows(rows) if self._distance.unit else rows
