"""Cut a text into words and punctuation marks, in any script."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textassay.text.arrays import Array, bounds_of, compact, distinct, running_totals, sizes, where
from textassay.text.characters import (
    DIGIT,
    LETTER,
    MARK,
    PUNCTUATION,
    SPACE,
    UNSPACED,
    code_points,
    kinds,
    lower_case,
)

_APOSTROPHE = ord("'")
_PLACES = 64


def _place_weights() -> Array:
    """A fixed odd number for each place in a word. Model folders depend on these values."""
    weights = np.arange(1, _PLACES + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        weights = (weights ^ (weights >> np.uint64(31))) * np.uint64(multiplier)
    return weights | np.uint64(1)


_PLACE_WEIGHTS = _place_weights()


@dataclass(frozen=True, slots=True)
class Tokens:
    """Token `i` is `lower[starts[i]:ends[i]]`. `ids` are 64-bit hashes, blind to case.

    `kinds` holds the kind of each token's first character.
    """

    lower: Array
    starts: Array
    ends: Array
    ids: Array
    kinds: Array

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, which: Array | slice) -> "Tokens":
        return Tokens(
            self.lower, self.starts[which], self.ends[which], self.ids[which], self.kinds[which]
        )

    def bounds(self, edges: Array) -> Array:
        """The bounds of the tokens of each range of characters between `edges`."""
        return self.starts.searchsorted(edges)

    def within(self, start: int, end: int) -> "Tokens":
        """Those in a range of characters, with offsets from its start."""
        own = slice(*self.starts.searchsorted((start, end)).tolist())
        starts, ends = self.starts[own] - start, self.ends[own] - start
        return Tokens(self.lower[start:end], starts, ends, self.ids[own], self.kinds[own])

    @property
    def is_word(self) -> Array:
        return self.kinds >= LETTER


def tokenise(points: Array) -> Tokens:
    """A word is a run of letters and digits, with any inner apostrophes and accents."""
    kind, lower = kinds(points), compact(lower_case(points))
    joins = (kind - MARK) <= DIGIT - MARK
    inner = where(points[1:-1] == _APOSTROPHE) + 1
    joins[inner[joins[inner - 1] & (kind[inner + 1] == LETTER)]] = True

    visible = kind != SPACE
    continues = np.zeros(len(points) + 1, dtype=bool)
    continues[1:-1] = joins[1:] & joins[:-1]
    if kind.max(initial=PUNCTUATION) == UNSPACED:
        continues[1:-1] |= (kind[1:] == MARK) & (kind[:-1] == UNSPACED)
    starts = where(visible & ~continues[:-1])
    ends = where(visible & ~continues[1:]) + 1
    return Tokens(lower, starts, ends, hash_stretches(lower, starts, ends), kind.take(starts))


def joined(rows: Sequence[Tokens]) -> tuple[Tokens, Array]:
    """Tokens of several texts end to end, and their bounds."""
    pieces = [
        row.lower[row.starts[0] : row.ends[-1]] if len(row) else row.lower[:0] for row in rows
    ]
    bounds, firsts = bounds_of(rows), [row.starts[0] if len(row) else 0 for row in rows]
    shifts = (bounds_of(pieces)[:-1] - firsts).repeat(sizes(bounds))
    starts, ends, ids, kinds = (
        np.concatenate([getattr(row, name) for row in rows])
        for name in ("starts", "ends", "ids", "kinds")
    )
    return Tokens(np.concatenate(pieces), starts + shifts, ends + shifts, ids, kinds), bounds


def token_ids(text: str) -> Array:
    return tokenise(code_points(text)).ids


class TokenSet:
    """A short list of words and marks, to be found among many tokens at once."""

    def __init__(self, members: str) -> None:
        ids, _ = distinct(token_ids(members))
        # The fewest top bits that tell the members apart give each a slot of its own.
        bits = 65 - int((ids[1:] ^ ids[:-1]).min(initial=1 << 63)).bit_length()
        self._shift, self._slots = np.uint64(64 - bits), np.full(1 << bits, ids[0])
        self._slots[ids >> self._shift] = ids

    def holds(self, ids: Array) -> Array:
        return np.equal(self._slots.take((ids >> self._shift).view(np.int64)), ids)


def hash_stretches(points: Array, starts: Array, ends: Array) -> Array:
    """The weighted sum of each range's characters. The ranges are in order, and do not overlap."""
    if not len(starts):
        return np.zeros(0, dtype=np.uint64)
    places = np.arange(ends[-1])
    places[starts[0] :] -= starts.repeat(sizes(np.concatenate([starts, ends[-1:]])))
    places &= _PLACES - 1
    weighted = _PLACE_WEIGHTS.take(places)
    weighted *= points[: ends[-1]]
    totals = running_totals(weighted)
    return totals.take(ends) - totals.take(starts)
