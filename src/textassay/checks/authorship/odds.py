"""What a text's closeness to a writer is worth as evidence."""

import math
from dataclasses import dataclass

import numpy as np

from textassay.stats.calibration import Calibration
from textassay.text.arrays import Array

_LONGEST_WORDS = 2000


@dataclass(frozen=True, eq=False)
class Odds:
    """From closeness and length to the log of a likelihood ratio.

    Under `least` lie `missed` of the texts that the writer did write.
    """

    weights: Array
    least: float
    missed: float
    calibration: Calibration

    def log_ratio(self, closeness: float, words: int) -> float:
        return float(odds_features(closeness, words) @ self.weights)


def odds_features(closeness: float, words: int) -> Array:
    """`words` is the length of the shorter side."""
    length = math.log(min(words, _LONGEST_WORDS) / 500)
    return np.array([closeness, closeness * length, length, 1])
