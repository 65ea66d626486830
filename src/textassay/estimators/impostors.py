"""Verification: are two texts closer to each other than to the impostors most like them?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from textassay.estimators.style_space import StyleSpace
from textassay.features.genre import genre_marks
from textassay.features.spec import parse_spec
from textassay.features.table import FeatureTable
from textassay.text.arrays import Array, compact
from textassay.text.view import View

FEATURES = "characters:3-4=4000,tokens:1-2=2000,masked:1-3=2000"
LEAST_IMPOSTORS = 20

_RIVALS, _LEVELS = 30, 255


@dataclass(frozen=True, eq=False)
class Impostors:
    """`rows` places each impostor's text in `space`, and `marks` tells its genre."""

    space: StyleSpace
    rows: Array
    marks: Array

    @classmethod
    def learn(cls, views: Sequence[View]) -> Self:
        space = StyleSpace.learn(parse_spec(FEATURES), views)
        return cls(space, space.rows(views), genre_marks(views))

    def to_fields(self) -> dict[str, Any]:
        """A byte for each value is precision enough."""
        low, step = self.rows.min(axis=0), np.ptp(self.rows, axis=0) / _LEVELS + 1e-12
        return {
            "features": FEATURES,
            "sizes": [len(keys) for keys in self.space.table.keys],
            "keys": np.concatenate(self.space.table.keys),
            "scales": np.stack([self.space.mean, self.space.weight, low, step]),
            "levels": compact(np.rint((self.rows - low) / step).astype(int)),
            "marks": self.marks,
        }

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> Self:
        keys = np.split(stored["keys"], np.cumsum(stored["sizes"])[:-1])
        mean, weight, low, step = stored["scales"]
        space = StyleSpace(FeatureTable(parse_spec(stored["features"]), keys), mean, weight)
        return cls(space, stored["levels"] * step + low, stored["marks"])


def closeness(cosine: float, with_rivals: Array) -> float:
    """The cosine between a text and a writer's mean, in deviations above that of their rivals.

    `with_rivals` has the cosines of each of the two with every impostor. This is the impostors
    method without its random draws: speaker verification knows it as adaptive symmetric score
    normalisation.
    """
    nearest = np.sort(with_rivals)[:, -_RIVALS:]
    means = nearest.sum(axis=1) / nearest.shape[1]
    deviations = np.sqrt(np.square(nearest - means[:, None]).sum(axis=1) / nearest.shape[1])
    return float(((cosine - means) / (deviations + 0.01)).sum() / 2)
