"""The one n-gram counter. A symbol is a character's code point or a word's id."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from textassay.core.batching import batched
from textassay.features.vocabulary import UNKNOWN, Vocabulary
from textassay.text.arrays import Array, bounds_of, distinct, reduce_rows, row_numbers, sizes

Lookup: TypeAlias = Callable[[Array], Array]

# Model folders store keys, so these two belong to their format.
_SEED = np.uint64(0x2545F4914F6CDD1D)
_MULTIPLIER = np.uint64(0xD1342543DE82EF95)

# Enough symbols to spread the cost of each NumPy call, few enough to stay in the cache.
_BLOCK_SYMBOLS = 1 << 16


@dataclass(frozen=True, slots=True)
class Counts:
    """A sparse matrix in CSR layout: row `i` is the entries from `bounds[i]` to `bounds[i + 1]`."""

    bounds: Array
    columns: Array
    values: Array

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def rows(self) -> Array:
        """The row of each entry."""
        return row_numbers(self.bounds)

    def row_sums(self, values: Array) -> Array:
        """Add up `values`, which has one for each entry, within each row."""
        return reduce_rows(np.add, values, self.bounds)

    def row_norms(self, values: Array) -> Array:
        """The Euclidean length of each row of `values`, or 1 for an empty row."""
        norms = np.sqrt(self.row_sums(np.square(values, dtype=np.float64)))
        return np.where(norms > 0, norms, 1.0)

    def unit_rows(self, values: Array) -> Array:
        return np.divide(values, self.row_norms(values).repeat(np.diff(self.bounds)))

    def to_scipy(self, width: int, values: Array | None = None) -> Any:
        from scipy.sparse import csr_matrix  # Slow to import, and the default checks do without.

        data = self.values if values is None else values
        return csr_matrix((data, self.columns, self.bounds), shape=(len(self), width))


def ngram_keys(symbols: Array, orders: Sequence[int]) -> Iterator[tuple[int, Array]]:
    """For each order, the 64-bit hash of the n-gram that starts at each place."""
    symbols = symbols.astype(np.uint64, copy=False)
    keys = symbols + _SEED
    for order in range(1, max(orders) + 1):
        if order > 1:
            keys = keys[:-1] + symbols[order - 1 :]
        keys *= _MULTIPLIER
        if order in orders:
            yield order, keys


def lengthened(keys: Array, symbols: Array) -> Array:
    """The keys of n-grams with one more symbol each."""
    return (keys + symbols) * _MULTIPLIER


def locate(
    symbols: Array, bounds: Array, orders: Sequence[int], lookup: Lookup
) -> Iterator[tuple[int, Array]]:
    """For each order, the column of the n-gram at each place; `UNKNOWN` if it overruns its row."""
    for order, keys in ngram_keys(symbols, orders):
        if order == 1:
            yield order, lookup(keys)
            continue
        fits = np.ones(len(symbols), dtype=bool)
        last_places = (bounds[1:, None] - np.arange(1, order)).ravel()
        fits[last_places[last_places >= 0]] = False
        columns = np.full(len(symbols), UNKNOWN, dtype=np.int32)
        columns[fits] = lookup(keys[fits[: len(keys)]])
        yield order, columns


def previous_uses(keys: Array) -> Array:
    """Where each key last stood, or -1."""
    # With its place in the low bits, a plain sort leaves each key's uses in order.
    low = np.uint64((1 << len(keys).bit_length()) - 1)
    ordered = np.sort(keys & ~low | np.arange(len(keys), dtype=np.uint64))
    places, again = (ordered & low).view(np.int64), (ordered[1:] ^ ordered[:-1]) <= low
    previous = np.full(len(keys), -1)
    previous[places[1:]] = np.where(again, places[:-1], -1)
    return previous


def count_ngrams(sequences: Iterable[Array], orders: Sequence[int], lookup: Lookup) -> Counts:
    """Count the n-grams of each sequence into a row.

    `lookup` is a vocabulary's `find`, to ignore unknown n-grams, or its `learn`, to add them.
    """
    blocks = [
        _count_block(block, orders, lookup)
        for block in batched(sequences, lambda row: len(row) + 1, _BLOCK_SYMBOLS, _BLOCK_SYMBOLS)
    ]
    nothing = (np.zeros(1, np.intp), np.zeros(0, np.int32), np.zeros(0, np.int32))
    entries, columns, values = (np.concatenate(part) for part in zip(nothing, *blocks, strict=True))
    return Counts(entries.cumsum(), columns, values)


def common_ngrams(
    sequences: Sequence[Array], orders: Sequence[int], most: int, least_rows: int
) -> tuple[Array, Array, Counts]:
    """The keys of the n-grams that most sequences have, with their IDFs and counts."""
    everything = Vocabulary()
    spread = np.bincount(count_ngrams(sequences, orders, everything.learn).columns)
    kept = (-spread).argsort(kind="stable")[:most]
    kept = kept[spread[kept] >= least_rows]
    idf = (1 + np.log(len(sequences) / spread[kept])).astype(np.float16)
    keys = everything.keys[kept]
    return keys, idf, count_ngrams(sequences, orders, Vocabulary(keys).find)


def _count_block(
    block: list[Array], orders: Sequence[int], lookup: Lookup
) -> tuple[Array, Array, Array]:
    """Pack each n-gram's row and column into one number; sorting then gathers equal ones."""
    bounds = bounds_of(block)
    found = [
        own for _, own in locate(np.concatenate(block, dtype=np.uint64), bounds, orders, lookup)
    ]
    column_bits = int(max(columns.max(initial=0) for columns in found)).bit_length()
    width = np.int32 if len(block) << column_bits < 1 << 31 else np.int64
    row_starts = (np.arange(len(block) + 1) << column_bits).astype(width)
    # UNKNOWN has every bit set, so it survives the packing and sorts first.
    cells, counts = distinct((row_starts[:-1].repeat(sizes(bounds)) | np.array(found)).ravel())
    if len(cells) and cells[0] == UNKNOWN:
        cells, counts = cells[1:], counts[1:]
    entries = sizes(cells.searchsorted(row_starts))
    cells &= (1 << column_bits) - 1
    return entries, cells.astype(np.int32, copy=False), counts.astype(np.int32)
