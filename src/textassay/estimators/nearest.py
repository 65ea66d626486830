"""Attribution by distance: an author scores minus that to their nearest text, or to their mean."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from textassay.estimators.classifier import Classifier, Comparison, Trials, triable, without_own
from textassay.estimators.cosines import CosineIndex, dense_row
from textassay.estimators.distances import Distance, Scale
from textassay.features.spec import Spec
from textassay.features.table import FeatureTable
from textassay.text.arrays import Array, places_in_rows, row_numbers, sizes, where
from textassay.text.view import View, release

_MOST_TRIALS = 300


class _ByDistance(Classifier):
    """Known texts are in the order of their authors, each of whom has those between `_bounds`."""

    def __init__(
        self, spec: Spec, views: Sequence[View], labels: Array, works: Array, distance: Distance
    ) -> None:
        order = labels.argsort(kind="stable")
        self._labels, self._works, self._distance = labels[order], works[order], distance
        self._bounds = self._labels.searchsorted(np.arange(labels.max() + 2))
        self._learn(spec, views, [views[at] for at in order])

    def trials(self) -> Trials:
        tried = where(triable(self._labels, self._works))
        tried = tried[:: max(1, -(-len(tried) // _MOST_TRIALS))]
        present, labels = self._without_their_works(tried), self._labels[tried]
        return Trials(labels, present, without_own(present, labels))

    @abstractmethod
    def _learn(self, spec: Spec, given: Sequence[View], in_order: Sequence[View]) -> None: ...

    @abstractmethod
    def _without_their_works(self, tried: Array) -> Array: ...

    def _nearest_scores(self, distances: Array, tried: Array | None = None) -> Array:
        if tried is not None:
            distances[self._works[tried, None] == self._works] = np.inf
        return -np.minimum.reduceat(distances, self._bounds[:-1], axis=1)

    def _nearest_text(self, distances: Array, author: int) -> int:
        start, end = self._bounds[author : author + 2]
        return int(start + distances[start:end].argmin())


class _Dense(_ByDistance):
    _profiles: Array

    def _learn(self, spec: Spec, given: Sequence[View], in_order: Sequence[View]) -> None:
        self.table = FeatureTable.learn(spec, given)
        self._known = self.table.frequencies(in_order)
        self._scale = Scale(self._distance, self._known)

    def _rows(self, views: Sequence[View]) -> Array:
        """What no known text has matches nothing, but still counts. It goes in further columns."""
        if self._distance.standardised:
            return self._scale(self.table.frequencies(views, self._profiles.dtype.type))
        listed, unlisted = self.table.shares(views)
        more = sizes(unlisted.indptr)
        rest = np.zeros((len(views), more.max()))
        rest[row_numbers(unlisted.indptr), places_in_rows(more)] = unlisted.data
        return self._scale(np.hstack([listed.toarray(), rest], dtype=self._profiles.dtype))

    def _distances(self, rows: Array, profiles: Array) -> Array:
        if self._distance.unit:
            return self._distance.between(rows[:, : self.table.width], profiles)
        return self._distance.between(rows, _widened(profiles, rows.shape[1]))

    def _effects(self, row: Array, first: int, second: int) -> Array:
        terms = self._distance.terms(
            row, _widened(self._profiles.take((first, second), 0), len(row))
        )
        return terms[1] - terms[0]


class Centroid(_Dense):
    def _learn(self, spec: Spec, given: Sequence[View], in_order: Sequence[View]) -> None:
        super()._learn(spec, given, in_order)
        self._sums = np.add.reduceat(self._known, self._bounds[:-1])
        self._profiles = self._scale(
            self._sums / sizes(self._bounds)[:, None].astype(self._sums.dtype)
        )

    def compare(self, views: Sequence[View]) -> Comparison:
        rows = self._rows(views)
        return Comparison(
            -self._distances(rows, self._profiles),
            lambda text, first, second, columns: self._effects(rows[text], first, second)[columns],
        )

    def _without_their_works(self, tried: Array) -> Array:
        rows = self._scale(self._known[tried])
        distances, texts = self._distances(rows, self._profiles), sizes(self._bounds)
        for row, own, at in zip(rows, distances, tried, strict=True):
            label, work = self._labels[at], self._known[self._works == self._works[at]]
            rest = (self._sums[label] - work.sum(axis=0)) / (texts[label] - len(work))
            own[label] = self._distances(row[None], self._scale(rest[None]))[0, 0]
        return -distances


class Nearest(_Dense):
    def _learn(self, spec: Spec, given: Sequence[View], in_order: Sequence[View]) -> None:
        super()._learn(spec, given, in_order)
        self._profiles = self._known = self._scale(self._known)

    def compare(self, views: Sequence[View]) -> Comparison:
        rows = self._rows(views)
        distances = self._distances(rows, self._profiles)

        def effects(text: int, first: int, second: int, columns: slice) -> Array:
            nearest = (self._nearest_text(distances[text], author) for author in (first, second))
            return self._effects(rows[text], *nearest)[columns]

        return Comparison(self._nearest_scores(distances), effects)

    def _without_their_works(self, tried: Array) -> Array:
        return self._nearest_scores(self._distances(self._known[tried], self._profiles), tried)


class NearestByCosine(_ByDistance):
    """The one distance that needs no dense table, and so keeps every n-gram."""

    def _learn(self, spec: Spec, given: Sequence[View], in_order: Sequence[View]) -> None:
        self.table = FeatureTable.learn(spec, given, is_dense=False)
        release(given)
        self._index = CosineIndex(self.table.shares(in_order)[0])

    def compare(self, views: Sequence[View]) -> Comparison:
        rows, unlisted = self.table.shares(views)
        distances = self._index.distances(rows, unlisted)

        def effects(text: int, first: int, second: int, columns: slice) -> Array:
            near, far = (
                dense_row(self._index.known, self._nearest_text(distances[text], author), columns)
                for author in (first, second)
            )
            row = dense_row(rows, text, columns)
            return (near - far) * row / max(1e-30, np.linalg.norm(row))

        return Comparison(self._nearest_scores(distances), effects)

    def _without_their_works(self, tried: Array) -> Array:
        return self._nearest_scores(self._index.distances(self._index.known[tried]), tried)


def _widened(rows: Array, width: int) -> Array:
    return rows if rows.shape[1] == width else np.pad(rows, ((0, 0), (0, width - rows.shape[1])))
