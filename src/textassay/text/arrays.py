"""Small operations on arrays. Rows of uneven length lie end to end, between their `bounds`."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


def ranges(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, end to end."""
    indices: Array = (starts - (lengths.cumsum() - lengths)).repeat(lengths)
    indices += np.arange(len(indices))
    return indices


def places_in_rows(lengths: Array) -> Array:
    """`range(length)` for each length, end to end."""
    return ranges(np.zeros_like(lengths), lengths)


def runs(mask: Array) -> tuple[Array, Array]:
    """The starts and ends of the stretches where `mask` is true."""
    padded = np.zeros(len(mask) + 2, dtype=bool)
    padded[1:-1] = mask
    edges = where(padded[1:] != padded[:-1])
    return edges[::2], edges[1::2]


def where(mask: Array) -> Array:
    """`np.flatnonzero` of a flat array, without its overhead."""
    return mask.nonzero()[0]


def distinct(keys: Array) -> tuple[Array, Array]:
    """The different values in `keys`, in rising order, and how often each occurs."""
    ordered = np.sort(keys)
    changes = np.ones(len(ordered) + 1, dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:-1])
    edges = where(changes)
    return ordered.take(edges[:-1]), edges[1:] - edges[:-1]


def compact(integers: Array) -> Array:
    """Whole numbers of zero or more, in the smallest type that holds them."""
    return integers.astype(np.min_scalar_type(integers.max(initial=0)))


def running_totals(whole_numbers: Array) -> Array:
    """The sum of the entries before each place, and then of them all."""
    kind = np.uint64 if whole_numbers.dtype == np.uint64 else np.int64
    totals = np.empty((len(whole_numbers) + 1, *whole_numbers.shape[1:]), dtype=kind)
    totals[0] = 0
    whole_numbers.cumsum(axis=0, out=totals[1:])
    return totals


def bounds_of(rows: Iterable[Any]) -> Array:
    return np.array([0, *map(len, rows)]).cumsum()


def sizes(bounds: Array) -> Array:
    return bounds[1:] - bounds[:-1]


def row_numbers(bounds: Array) -> Array:
    """The row of each entry."""
    return np.arange(len(bounds) - 1).repeat(sizes(bounds))


def row_counts(mask: Array, bounds: Array) -> Array:
    return sizes(where(mask).searchsorted(bounds))


def row_slices(bounds: Array) -> Iterator[slice]:
    return (slice(start, end) for start, end in pairwise(bounds.tolist()))


def reduce_rows(operation: np.ufunc, values: Array, bounds: Array) -> Array:
    """Such as each row's sum, by `np.add`. An empty row gives 0."""
    results = np.zeros(len(bounds) - 1)
    filled = where(sizes(bounds))
    results[filled] = operation.reduceat(values, bounds[filled], dtype=np.float64)
    return results


def unit_rows(rows: Array) -> Array:
    """Each row of a matrix, scaled to length 1."""
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-30)[:, None]
