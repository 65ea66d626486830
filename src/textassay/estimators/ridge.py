"""Attribution by ridge regression, whose scores for texts left out follow from one inverse."""

from collections.abc import Sequence

import numpy as np

from textassay.core.batching import batched
from textassay.estimators.classifier import Classifier, Comparison, Trials, triable, without_own
from textassay.estimators.style_space import StyleSpace
from textassay.features.spec import Spec
from textassay.text.arrays import Array, bounds_of, row_slices, where
from textassay.text.view import View, release

_MOST_ROWS, _RIDGE, _TEXTS_AT_ONCE = 3000, 0.05, 400
# An intercept that is hardly penalised.
_CONSTANT = 10
_SMALL_KERNEL_ROWS = 1000


class Ridge(Classifier):
    def __init__(self, spec: Spec, views: Sequence[View], labels: Array, works: Array) -> None:
        self._space = StyleSpace.learn(spec, views)
        self.table = self._space.table
        pools = _pools(labels, works)
        rows, firsts = self._rows(views, pools), [pool[0] for pool in pools]
        self._labels, self._works = labels[firsts], works[firsts]
        kernel = np.add(rows @ rows.T, _CONSTANT, dtype=np.float64)
        kernel[np.diag_indices(len(rows))] += _RIDGE
        self._inverse = _inverse(kernel)
        self._targets = np.eye(labels.max() + 1)[self._labels]
        self._targets -= self._targets.mean(axis=0)
        self._duals = self._inverse @ self._targets
        weights = self._duals.T.astype(np.float32) @ rows
        # Otherwise an author with many texts would draw every doubtful one.
        self._norms = np.maximum(np.linalg.norm(weights, axis=1), 1e-9)
        self._weights = weights / self._norms[:, None]
        self._offsets = _CONSTANT * self._duals.sum(axis=0) / self._norms

    def compare(self, views: Sequence[View]) -> Comparison:
        rows, weights = self._space.rows(views), self._weights

        def effects(text: int, first: int, second: int, columns: slice) -> Array:
            return rows[text, columns] * (weights[first, columns] - weights[second, columns])

        return Comparison(rows @ weights.T + self._offsets, effects)

    def trials(self) -> Trials:
        tried = triable(self._labels, self._works)
        absent = without_own(self._without(self._labels), self._labels)
        return Trials(self._labels[tried], self._without(self._works)[tried], absent[tried])

    def _without(self, groups: Array) -> Array:
        scores = self._targets.copy()
        order = groups.argsort(kind="stable")
        for own in np.split(order, where(np.diff(groups[order])) + 1):
            scores[own] -= np.linalg.solve(self._inverse[own[:, None], own], self._duals[own])
        return scores / self._norms

    def _rows(self, views: Sequence[View], pools: Sequence[Array]) -> Array:
        """The mean of each pool's texts."""
        rows, done = np.empty((len(pools), self.table.width), dtype=np.float32), 0
        for some in batched(pools, len, _TEXTS_AT_ONCE):
            texts = [views[at] for pool in some for at in pool]
            each = self._space.rows(texts)
            release(texts)
            for own in row_slices(bounds_of(some)):
                rows[done] = each[own].mean(axis=0) if own.stop - own.start > 1 else each[own.start]
                done += 1
        return rows


def _pools(labels: Array, works: Array) -> list[Array]:
    """Past a point, an author's texts share rows, so that time and memory stay linear."""
    if len(labels) <= _MOST_ROWS:
        return list(np.arange(len(labels))[:, None])
    order = np.lexsort((works, labels))
    size = -(-len(labels) // _MOST_ROWS)
    place = np.arange(len(order)) - labels[order].searchsorted(labels[order])
    return np.split(order, where(place % size == 0)[1:])


def _inverse(kernel: Array) -> Array:
    """It may overwrite the kernel. NumPy takes three copies, and SciPy takes long to import."""
    if len(kernel) <= _SMALL_KERNEL_ROWS:
        return np.linalg.inv(kernel)
    from scipy.linalg import inv

    # Symmetric, so its transpose is the same matrix in the order that LAPACK can work in.
    return inv(kernel.T, overwrite_a=True, check_finite=False)
