"""Juola (2012), "Detecting Stylistic Deception": the nearest text by character 3-grams."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from textassay.estimators.base import TextClassifier, Texts, as_labels, as_views
from textassay.estimators.cosines import CosineIndex
from textassay.features.events import event_symbols
from textassay.features.ngrams import Counts, Lookup, count_ngrams
from textassay.features.vocabulary import Extended, Vocabulary
from textassay.text.arrays import Array, compact
from textassay.text.view import View

CANONICISERS = ("raw", "lower", "separate-punctuation")


@dataclass(eq=False)
class JuolaClassifier(TextClassifier):
    """Gives a text the label of its nearest training text by cosine distance, as JGAAP does.

    It keeps the training texts' counts, not their words.
    """

    order: int = 3

    def fit(self, X: Texts, y: Iterable[Any]) -> Self:
        views = as_views(X)
        self.classes_, labels = np.unique(as_labels(y, views), return_inverse=True)
        vocabulary = Vocabulary()
        counts = self._count(views, vocabulary.learn)
        self.ids_ = [view.document.id for view in views]
        self.labels_, self.keys_, self.bounds_ = compact(labels), vocabulary.keys, counts.bounds
        self.columns_, self.counts_ = compact(counts.columns), compact(counts.values)
        self._prepare()
        return self

    def distances(self, X: Texts) -> Array:
        """One row for each text and one column for each training text, from 0 (alike) to 1."""
        views = self._views_to_score(X)
        extended, width = Extended(self._vocabulary), len(self.keys_)
        rows = self._count(views, extended.learn).to_scipy(len(extended))
        return self._index.distances(rows[:, :width], rows[:, width:])

    def predict(self, X: Texts) -> Array:
        nearest = self.distances(X).argmin(axis=1)
        return self.classes_.take(self.labels_[nearest])

    def _count(self, views: list[View], lookup: Lookup) -> Counts:
        return count_ngrams(event_symbols(views, "characters", CANONICISERS), [self.order], lookup)

    def _prepare(self) -> None:
        self._vocabulary = Vocabulary(self.keys_)
        counts = Counts(self.bounds_, self.columns_, self.counts_.astype(np.float64))
        self._index = CosineIndex(counts.to_scipy(len(self.keys_)))
