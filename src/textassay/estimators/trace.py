"""Evidence along a text, which scores the whole, its strongest stretch and its sentences."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from textassay.text.arrays import Array, places_in_rows, row_slices, running_totals, sizes

Weigh: TypeAlias = Callable[[Array], Array]

FULL_WEIGHT_TOKENS = 300

# Evidence is added up in whole multiples of so small a part, exactly, so that a text's score owes
# no rounding to the others in its batch.
_UNIT = 1 << 24
_STRETCH_TOKENS, _STRIDE_TOKENS = np.array([[80], [160], [320]]), 16
# The log-odds against a change of writer between two sentences.
_SWITCH = 2.5
_CERTAIN = 100


def weight_of(tokens: Array) -> Array:
    """From 0 to 1: evidence grows with the root of the length, up to a point."""
    return np.sqrt(np.minimum(tokens / FULL_WEIGHT_TOKENS, 1))


@dataclass(frozen=True, slots=True)
class Trace:
    """`totals` has the evidence before each token of a text, and `weigh` turns sums into log-odds.

    `strongest` is the score, start and end of the stretch that scores highest.
    """

    totals: Array
    weigh: Weigh
    whole: float
    strongest: tuple[float, int, int]

    @property
    def tokens(self) -> int:
        return len(self.totals) - 1

    @property
    def counted(self) -> Array:
        """Which tokens gave evidence."""
        return sizes(self.totals[:, 0]) > 0

    def sums(self, starts: Array, ends: Array) -> Array:
        return _sums(self.totals, starts, ends)

    def scores(self, starts: Array, ends: Array) -> Array:
        return self.weigh(self.sums(starts, ends))

    def smoothed(self, bounds: Array) -> Array:
        """The log-odds of each piece between `bounds`, given that neighbours tend to agree."""
        own = self.scores(bounds[:-1], bounds[1:])
        return own + _carried(own) + _carried(own[::-1])[::-1]


def traces(evidence: Array, bounds: Array, weigh: Weigh) -> list[Trace]:
    """`evidence` has a row for each token of the texts between `bounds`."""
    totals = running_totals((evidence * _UNIT).astype(np.int64))
    tries = sizes(bounds) // _STRIDE_TOKENS + 1
    firsts, lasts = bounds[:-1].repeat(tries), bounds[1:].repeat(tries)
    strides = firsts + _STRIDE_TOKENS * places_in_rows(tries)
    ends = np.minimum(strides + _STRETCH_TOKENS, lasts)
    starts = np.maximum(ends - _STRETCH_TOKENS, firsts)
    scores = weigh(_sums(totals, starts.ravel(), ends.ravel())).reshape(ends.shape)
    wholes = weigh(_sums(totals, bounds[:-1], bounds[1:])).tolist()
    found = []
    for tokens, own, whole in zip(
        row_slices(bounds), row_slices(running_totals(tries)), wholes, strict=True
    ):
        size, stride = divmod(int(scores[:, own].argmax()), own.stop - own.start)
        best = size, own.start + stride
        strongest = (
            scores.item(best),
            starts.item(best) - tokens.start,
            ends.item(best) - tokens.start,
        )
        found.append(Trace(totals[tokens.start : tokens.stop + 1], weigh, whole, strongest))
    return found


def trace(evidence: Array, weigh: Weigh) -> Trace:
    return traces(evidence, np.array([0, len(evidence)]), weigh)[0]


def _sums(totals: Array, starts: Array, ends: Array) -> Array:
    return (totals.take(ends, axis=0) - totals.take(starts, axis=0)) / _UNIT


def _carried(own: Array) -> Array:
    """What all the earlier pieces say of each one, in a two-state Markov chain."""
    carried, change = [0.0], math.exp(-_SWITCH)
    for score in own[:-1].tolist():
        odds = math.exp(min(score + carried[-1], _CERTAIN))
        carried.append(math.log((odds + change) / (1 + odds * change)))
    return np.array(carried[: len(own)])
