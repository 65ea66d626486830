"""A linear classifier on n-grams and habits, which can say what moved its score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np

from textassay.estimators.base import TextClassifier, Texts, as_views, of_windows, two_classes
from textassay.estimators.logistic import fit_logistic
from textassay.features.habits import measure_habits
from textassay.features.ngrams import Counts, common_ngrams, count_ngrams, ngram_keys
from textassay.features.streams import STREAMS, distinct_phrases, spell
from textassay.features.vocabulary import Vocabulary
from textassay.features.windows import (
    Window,
    even_windows,
    laid_out,
    random_windows,
    window_symbols,
)
from textassay.text.arrays import Array, reduce_rows, row_slices, sizes
from textassay.text.batch import Batch
from textassay.text.view import View, by_batch

_WINDOWS_PER_TEXT = 3
_WINDOWS_EXPLAINED = 8
_WIDEST_DEVIATION = 4


@dataclass(frozen=True, slots=True)
class Scored:
    """A text's mean score, and the score and habits of each window between its `bounds`."""

    score: float
    scores: Array
    habits: Array
    bounds: Array


@dataclass(frozen=True, slots=True)
class HabitEffect:
    habit: str
    value: float
    usual: float


@dataclass(eq=False)
class LinearStyleClassifier(TextClassifier):
    """Two classes; a positive score means the second in sorted order.

    Each of `ngrams` is `(stream, orders, weight)`: sublinear TF-IDF of a stream's n-grams, scaled
    to length `weight`. `habits` are standardised and scaled by `habit_weight`. A text scores the
    mean of its windows of about `window` tokens. Each stream keeps its `most_ngrams` commonest
    n-grams among those in at least `least_windows` training windows.
    """

    ngrams: Sequence[tuple[str, Sequence[int], float]] = (
        ("words", (1, 2, 3), 1.0),
        ("characters", (5,), 0.5),
    )
    habits: Sequence[str] = ()
    habit_weight: float = 0.04
    window: int = 300
    least_windows: int = 2
    most_ngrams: int = 250_000
    C: float = 1.0
    random_state: int = 0

    def fit(self, X: Texts, y: Iterable[Any], sample_weight: Array | None = None) -> Self:
        """Whatever their weights, the two classes count equally."""
        views = as_views(X)
        classes, labels = two_classes(y, views)
        random = np.random.default_rng(self.random_state)
        drawn = [random_windows(view, self.window, _WINDOWS_PER_TEXT, random) for view in views]
        windows = [window for own in drawn for window in own]
        labels, weights = of_windows(labels, sample_weight, drawn)

        keys, idfs, blocks = [], [], []
        for stream, orders, weight in self.ngrams:
            kept, idf, block = self._learn_ngrams(windows, stream, orders)
            keys.append(kept)
            idfs.append(idf)
            blocks.append(block * weight)
        self.sizes_ = [len(kept) for kept in keys]
        self.keys_ = np.concatenate([np.zeros(0, np.uint64), *keys])
        self.idf_ = np.concatenate([np.zeros(0, np.float16), *idfs])
        habits = np.vstack(
            [measure_habits(some, self.habits) for some in laid_out(windows, with_sentences=True)]
        )
        roots = np.sqrt(habits)
        self.usual_habits_ = habits[labels == 0].mean(axis=0)
        self.habit_means_ = roots[labels == 0].mean(axis=0)
        self.habit_scales_ = roots[labels == 0].std(axis=0) + 1e-9
        blocks.append(self._standardise(habits))

        solver = fit_logistic(
            blocks, labels, weights, C=self.C, tol=1e-3, random_state=self.random_state
        )
        self.coef_ = solver.coef_[0].astype(np.float16)
        self.intercept_ = float(solver.intercept_[0])
        self.classes_ = classes
        self._prepare()
        return self

    def score_windows(self, X: Texts) -> list[Scored]:
        return by_batch(self._views_to_score(X), self._scored)

    def decision_function(self, X: Texts) -> Array:
        return np.array([scored.score for scored in self.score_windows(X)])

    def predict(self, X: Texts) -> Array:
        positive = self.decision_function(X) > 0
        return self.classes_.take(positive.astype(int))

    def telling_phrases(self, view: View, scored: Scored, most: int) -> list[str]:
        """The word n-grams that raised the score most, strongest first, none inside another."""
        best = scored.scores.argsort()[-_WINDOWS_EXPLAINED:]
        windows = [Window(view, *scored.bounds[index : index + 2]) for index in best]
        worded = (channel for channel in self._channels if channel.stream != "characters")
        phrases = (phrase for channel in worded for phrase in channel.strongest(windows))
        return list(islice(distinct_phrases(phrases), most))

    def telling_habits(self, scored: Scored, most: int) -> list[HabitEffect]:
        """The habits that raised the score most, beside their usual values in the first class."""
        values = scored.habits
        effects = self._habit_effects(values).mean(axis=0)
        return [
            HabitEffect(self.habits[index], values[:, index].mean(), self.usual_habits_[index])
            for index in (-effects).argsort()[:most]
            if effects[index] > 0
        ]

    def _scored(self, batch: Batch) -> list[Scored]:
        windows, texts = even_windows(batch, self.window)
        habits = measure_habits(windows, self.habits)
        scores = self._habit_effects(habits).sum(axis=1) + self.intercept_
        for channel in self._channels:
            counts, effects, scales = channel.effects(windows.symbols(channel.stream))
            scores += counts.row_sums(effects) * scales
        means, bounds = (reduce_rows(np.add, scores, texts) / sizes(texts)).tolist(), windows.bounds
        return [
            Scored(
                mean, scores[own], habits[own], bounds[own.start : own.stop + 1] - bounds[own.start]
            )
            for mean, own in zip(means, row_slices(texts), strict=True)
        ]

    def _learn_ngrams(
        self, windows: list[Window], stream: str, orders: Sequence[int]
    ) -> tuple[Array, Array, Any]:
        sequences = window_symbols(stream, windows)
        keys, idf, counts = common_ngrams(sequences, orders, self.most_ngrams, self.least_windows)
        values = counts.unit_rows(_tf_idf(counts, idf.astype(np.float32)))
        return keys, idf, counts.to_scipy(len(keys), values)

    def _standardise(self, habits: Array) -> Array:
        # Roots, because these are counts, whose spread grows with their size.
        deviations = (np.sqrt(habits) - self.habit_means_) / self.habit_scales_
        clipped: Array = deviations.clip(-_WIDEST_DEVIATION, _WIDEST_DEVIATION)
        return clipped * self.habit_weight

    def _habit_effects(self, habits: Array) -> Array:
        return np.multiply(self._standardise(habits), self.coef_[len(self.keys_) :])

    def _prepare(self) -> None:
        self._channels, start = [], 0
        for (stream, orders, weight), size in zip(self.ngrams, self.sizes_, strict=True):
            own = slice(start, start + size)
            idf, coef = self.idf_[own].astype(np.float32), self.coef_[own].astype(np.float32)
            vocabulary = Vocabulary(self.keys_[own])
            self._channels.append(_Channel(stream, orders, weight, vocabulary, idf, coef))
            start += size


@dataclass(frozen=True, slots=True)
class _Channel:
    """One stream's share of a fitted model."""

    stream: str
    orders: Sequence[int]
    weight: float
    vocabulary: Vocabulary
    idf: Array
    coef: Array

    def effects(self, windows: Iterable[Array]) -> tuple[Counts, Array, Array]:
        """What each n-gram adds to its window's score, once multiplied by the window's scale."""
        counts = count_ngrams(windows, self.orders, self.vocabulary.find)
        values = _tf_idf(counts, self.idf)
        scales = self.weight / counts.row_norms(values)
        return counts, values * self.coef.take(counts.columns), scales

    def strongest(self, windows: list[Window]) -> Iterable[str]:
        """Spell the n-grams of a stream of tokens that add most, strongest first."""
        counts, effects, scales = self.effects(window_symbols(self.stream, windows))
        columns, entries = np.unique(counts.columns, return_inverse=True)
        totals = np.bincount(entries, effects * scales[counts.rows])
        located = [
            (window.tokens, order, self.vocabulary.find(keys))
            for window in windows
            for order, keys in ngram_keys(STREAMS[self.stream](window.tokens), self.orders)
        ]
        ranked = (-totals).argsort()
        for column in columns[ranked[totals[ranked] > 0]]:
            tokens, order, found = next(place for place in located if column in place[2])
            start = int((found == column).argmax())
            if phrase := spell(self.stream, tokens[start : start + order]):
                yield phrase


def _tf_idf(counts: Counts, idf: Array) -> Array:
    values: Array = np.log(counts.values, dtype=np.float32)
    values += 1
    values *= idf.take(counts.columns)
    return values
