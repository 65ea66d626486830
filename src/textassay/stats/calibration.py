"""Turn any score into a verdict, from the scores of innocent texts that training never saw."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from textassay.core.report import FalseAlarms
from textassay.stats.intervals import percent, wilson_interval

_LEAST_OF_A_KIND = 50


@dataclass(frozen=True, slots=True)
class Threshold:
    """A score above `value` is a finding."""

    value: float
    false_alarms: FalseAlarms


@dataclass(frozen=True, eq=False)
class Calibration:
    """Scores of innocent texts, each with its length in words and the index of its kind.

    Texts are compared within bands of length, which start at `bands`; the last has no end.
    `floor` is the lowest threshold allowed, for a method with a rule of its own.
    """

    scores: np.ndarray[Any, Any]
    words: np.ndarray[Any, Any]
    kinds: np.ndarray[Any, Any]
    kind_names: list[str]
    bands: list[int]
    population: str
    floor: float | None = None
    _thresholds: dict[tuple[int, float], Threshold | None] = field(
        default_factory=dict, init=False, repr=False
    )

    def threshold(self, words: int, rate: float) -> Threshold | None:
        """The lowest threshold that keeps false alarms under `rate` for a text of this length.

        Over all texts, the top of the 95% interval must stay under, so the answer is None where
        too few were measured to vouch for the rate. Each kind of text must keep to the rate as
        well (a small one is allowed one flag), because a user's texts are all of one kind.
        """
        band = bisect_right(self.bands, words) - 1
        if (band, rate) not in self._thresholds:
            self._thresholds[band, rate] = self._threshold(band, rate) if band >= 0 else None
        return self._thresholds[band, rate]

    def to_fields(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.init}

    @property
    def band_sizes(self) -> list[int]:
        return np.bincount(self._bands_of_texts, minlength=len(self.bands)).tolist()

    @property
    def _bands_of_texts(self) -> np.ndarray[Any, Any]:
        return np.searchsorted(self.bands, self.words, side="right") - 1

    def _threshold(self, band: int, rate: float) -> Threshold | None:
        in_band = self._bands_of_texts == band
        scores, kinds = self.scores[in_band].astype(float), self.kinds[in_band]
        total = len(scores)
        counts = range(total + 1 if total else 0)
        allowed = bisect_right(counts, rate, key=lambda hits: wilson_interval(hits, total)[1]) - 1
        if allowed < 0:
            return None
        by_kind = {
            self.kind_names[kind]: scores[kinds == kind]
            for kind in np.flatnonzero(np.bincount(kinds) >= _LEAST_OF_A_KIND)
        }
        value = max(
            -math.inf if self.floor is None else self.floor,
            _letting_through(scores, allowed),
            *(_letting_through(own, max(1, int(rate * len(own)))) for own in by_kind.values()),
        )
        hits = int(np.count_nonzero(scores > value))
        population = f"{total:,} {self.population} {self._length(band)}"
        if hits and by_kind:
            worst, name = max(((own > value).mean(), name) for name, own in by_kind.items())
            population += f" (most often flagged: {name}, {percent(worst)})"
        return Threshold(value, false_alarms(hits, total, population, value != self.floor))

    def _length(self, band: int) -> str:
        if band + 1 == len(self.bands):
            return f"of {self.bands[band]:,} words or more"
        return f"of {self.bands[band]:,} to {self.bands[band + 1] - 1:,} words"


def false_alarms(hits: int, total: int, population: str, sets_threshold: bool) -> FalseAlarms:
    """`hits` of `total` innocent texts pass the threshold.

    If one of them `sets_threshold`, they flatter it: a new text passes it as if one more had.
    """
    rate = (hits + sets_threshold) / (total + sets_threshold)
    return FalseAlarms(rate, wilson_interval(hits, total), population)


def _letting_through(scores: np.ndarray[Any, Any], count: int) -> float:
    """The lowest threshold that at most `count` of the scores exceed."""
    return float(np.sort(scores)[-count - 1]) if count < len(scores) else -math.inf
