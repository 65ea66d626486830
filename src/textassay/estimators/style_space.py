"""Texts as directions away from the usual style of some corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from textassay.features.spec import Spec
from textassay.features.table import FeatureTable
from textassay.text.arrays import Array
from textassay.text.view import View

DEFAULT_FEATURES = "characters:2-4=10000,tokens:1-2=10000,masked:1-3=3000"

_SAMPLE_TEXTS, _ROWS_AT_ONCE = 600, 8


@dataclass(frozen=True, eq=False)
class StyleSpace:
    """Roots of frequencies, centred, and divided by the root of their deviation.

    That lies halfway between Delta's z-scores, which make too much of rare events, and raw
    frequencies, which hear only the commonest. Each channel weighs the same.
    """

    table: FeatureTable
    mean: Array
    weight: Array

    @classmethod
    def learn(cls, spec: Spec, views: Sequence[View]) -> Self:
        sample = views[:: -(-len(views) // _SAMPLE_TEXTS)]
        table = FeatureTable.learn(spec, sample, least_texts=2 if len(sample) > 3 else 0)
        roots = table.frequencies(sample, np.float32)
        np.sqrt(roots, out=roots)
        return cls(table, roots.mean(axis=0), 1 / np.sqrt(roots.std(axis=0) + 1e-6))

    def rows(self, views: Sequence[View]) -> Array:
        """Of length 1."""
        rows = self.table.frequencies(views, np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            self._place(rows[start : start + _ROWS_AT_ONCE])
        return rows

    def _place(self, rows: Array) -> None:
        np.sqrt(rows, out=rows)
        rows -= self.mean
        rows *= self.weight
        for columns in self.table.columns:
            own = rows[:, columns]
            squares = np.einsum("ij,ij->i", own, own) * len(self.table.columns)
            own /= np.sqrt(np.maximum(squares, 1e-30))[:, None]
