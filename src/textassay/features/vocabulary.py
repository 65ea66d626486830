"""Look up many n-gram keys at once."""

import numpy as np

from textassay.text.arrays import Array, distinct, where

UNKNOWN = -1

# More would fall out of the processor's cache between steps.
_KEYS_AT_ONCE = 1 << 17


class Vocabulary:
    """Gives each of some distinct 64-bit keys a column: its place in `keys`.

    An open-addressing hash table whose probes run a whole array at a time. Earlier keys get
    the shorter probes, so put the commonest first.
    """

    def __init__(self, keys: Array | None = None) -> None:
        self.keys: Array = np.zeros(0, dtype=np.uint64) if keys is None else keys
        self._room = self.keys
        self._rebuild()

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Array) -> Array:
        """The column of each key, or `UNKNOWN`."""
        if not len(self):
            return np.full(len(keys), UNKNOWN, dtype=np.int32)
        if len(keys) > _KEYS_AT_ONCE:
            starts = range(0, len(keys), _KEYS_AT_ONCE)
            return np.concatenate([self.find(keys[at : at + _KEYS_AT_ONCE]) for at in starts])
        slots = self._home(keys)
        columns: Array = self._columns.take(slots)
        pending = where(self._is_anothers(columns, keys))
        slots, keys = slots.take(pending), keys.take(pending)
        while len(pending):
            slots = self._next(slots)
            columns[pending] = found = self._columns.take(slots)
            left = where(self._is_anothers(found, keys))
            pending, slots, keys = pending.take(left), slots.take(left), keys.take(left)
        return columns

    def learn(self, keys: Array) -> Array:
        """The column of each key, adding those that are new."""
        columns = self.find(keys)
        unknown = np.flatnonzero(columns == UNKNOWN)
        if len(unknown):
            new, counts = distinct(keys[unknown])
            known = len(self)
            self._append(new[np.argsort(-counts, kind="stable")])
            if 4 * len(self) > len(self._columns):
                self._rebuild()
            else:
                self._place(known)
            columns[unknown] = self.find(keys[unknown])
        return columns

    def _is_anothers(self, columns: Array, keys: Array) -> Array:
        # NumPy's default mode branches on the sign of each index, which cannot be predicted.
        return (self.keys.take(np.maximum(columns, 0)) != keys) & (columns != UNKNOWN)

    def _append(self, new: Array) -> None:
        size = len(self) + len(new)
        if size > len(self._room):
            self._room = np.concatenate([self.keys, np.zeros(size, dtype=np.uint64)])
        self._room[len(self) : size] = new
        self.keys = self._room[:size]

    def _rebuild(self) -> None:
        # A small table can afford to be sparser, which spares probes.
        self._bits = max(16, (4 * len(self)).bit_length(), min(19, (24 * len(self)).bit_length()))
        self._columns = np.full(1 << self._bits, UNKNOWN, dtype=np.int32)
        self._place(0)

    def _place(self, first: int) -> None:
        # Backwards, because the last of several writes to one slot stays.
        columns = np.arange(first, len(self), dtype=np.int32)[::-1]
        slots = self._home(self.keys[first:])[::-1]
        while len(columns):
            free = self._columns[slots] == UNKNOWN
            self._columns[slots[free]] = columns[free]
            waiting = self._columns[slots] != columns
            columns, slots = columns[waiting], self._next(slots[waiting])

    def _home(self, keys: Array) -> Array:
        return (keys >> np.uint64(64 - self._bits)).view(np.int64)

    def _next(self, slots: Array) -> Array:
        return (slots + 1) & (len(self._columns) - 1)


class Extended:
    """Gives the keys that a vocabulary lacks further columns, and leaves it unchanged."""

    def __init__(self, fixed: Vocabulary) -> None:
        self._fixed, self._further = fixed, Vocabulary()

    def __len__(self) -> int:
        return len(self._fixed) + len(self._further)

    def learn(self, keys: Array) -> Array:
        columns = self._fixed.find(keys)
        unknown = where(columns == UNKNOWN)
        columns[unknown] = len(self._fixed) + self._further.learn(keys[unknown])
        return columns
