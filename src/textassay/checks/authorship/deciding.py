"""The features and the passage that put the first candidate above the second."""

import numpy as np

from textassay.checks.evidence import passages, quoted
from textassay.core.report import Passage
from textassay.features.occurrences import Occurrences
from textassay.features.vocabulary import UNKNOWN
from textassay.text.arrays import Array, where
from textassay.text.view import View

_SHOWN, _PASSAGE_CHARACTERS = 8, 300


class Deciding:
    """`effects` has a value for each n-gram of the channel whose `occurrences` these are."""

    def __init__(self, occurrences: Occurrences, effects: Array) -> None:
        self._occurrences = occurrences
        # From 1, with 0 for an unknown n-gram, which has no effect.
        self._numbers = np.subtract(occurrences.found.ravel(), UNKNOWN, dtype=np.intp)
        self._effects = np.concatenate([[0], effects]).take(self._numbers)

    def features(self, first: str, second: str) -> tuple[str, ...]:
        places = where(self._effects > 0)
        if not len(places):
            return ()
        numbers = self._numbers.take(places)
        firsts = np.empty(self._occurrences.width + 1, dtype=np.intp)
        # Backwards, because the last of several writes stays.
        firsts[numbers[::-1]] = places[::-1]
        places = places[firsts.take(numbers) == places]
        best = places.take((-self._effects.take(places)).argsort()[:_SHOWN])
        names = quoted(self._occurrences.names(best))
        return (f"Its use of these most favours {first} over {second}: {names}.",)

    def passage(self, view: View) -> tuple[Passage, ...]:
        """The view's characters must be where the canonical text has them."""
        written = self._occurrences.written
        if not self._numbers.any():
            return ()
        shares = self._effects / np.bincount(self._numbers).take(self._numbers)
        running = shares.reshape(self._occurrences.found.shape).sum(axis=0).cumsum()
        size = min(len(running), -(-_PASSAGE_CHARACTERS * len(running) // len(written.text)))
        sums = running[size - 1 :].copy()
        sums[1:] -= running[:-size]
        at = int(sums.argmax())
        stretch = written.events.starts[at], written.events.ends[at + size - 1], sums[at]
        return passages(view, "telling", [stretch])
