"""Korenblat and Volkovich's two one-class detectors of generated papers.

Both learn a cloud of chunks from one generator's papers. A chunk outside it is an outlier, and a
paper in which at least half the chunks are outliers is called human.
"""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, ClassVar, Self

import numpy as np

from textassay.estimators.base import TextClassifier, Texts, as_labels, as_views
from textassay.estimators.dzv import Chunks, Landmarks, count_chunks
from textassay.features.ngrams import Counts
from textassay.features.vocabulary import Vocabulary
from textassay.text.arrays import Array, compact
from textassay.text.view import View

# A book is judged in parts, since comparing all its chunks would take quadratic time.
_CHUNKS_OF_A_PART = 1024


@dataclass(frozen=True, slots=True)
class Vote:
    """Whether each scored chunk is inside the cloud, and the confidence of the majority.

    The paper calls a significance above 0.95 significant. It is optimistic, as windows overlap.
    """

    inside: Array
    significance: float

    @property
    def score(self) -> float:
        """The share of chunks inside the cloud."""
        return float(self.inside.mean()) if len(self.inside) else math.nan


@dataclass(eq=False)
class MeanDependency(TextClassifier):
    """`chunk_length` is the paper's L, in characters, and `delay` its T."""

    chunk_length: int = 400
    delay: int = 10

    least_chunks: ClassVar[int] = 1

    def fit(self, X: Texts, y: Iterable[Any] | None = None) -> Self:
        """Learn the cloud from the texts labelled `generated`, or from all without labels."""
        views = as_views(X)
        if y is not None:
            views = [views[index] for index in np.flatnonzero(as_labels(y, views) == "generated")]
        vocabulary = Vocabulary()
        counts, scored = count_chunks(
            [_characters(view) for view in views], self.chunk_length, self.delay, vocabulary.learn
        )
        if len(scored) < 2:
            least = (self.delay + 2) * self.chunk_length
            raise ValueError(f"Fitting needs generated papers of at least {least} characters.")
        self.keys_ = vocabulary.keys
        self._learn(counts, scored)
        self.classes_ = np.array(["generated", "human"])
        self._prepare()
        return self

    def votes(self, X: Texts) -> list[Vote]:
        votes = []
        for view in self._views_to_score(X):
            rows = self.rows(view)
            enough = len(rows) >= self.least_chunks
            votes.append(self._vote(rows) if enough else Vote(np.zeros(0, bool), math.nan))
        return votes

    def decision_function(self, X: Texts) -> Array:
        """The share of outliers less a half: positive means human. NaN for too short a text."""
        return np.array([0.5 - vote.score for vote in self.votes(X)])

    def predict(self, X: Texts) -> Array:
        """A text too short to vote is never called generated."""
        return np.where(self.decision_function(X) < 0, "generated", "human")

    def rows(self, view: View) -> Array:
        """DZV from each scored chunk of a text to each of the cloud's landmarks."""
        text = [_characters(view)]
        counts, scored = count_chunks(text, self.chunk_length, self.delay, self._vocabulary.find)
        return self._chunks(counts, scored).dzv(self._landmarks)

    def _chunks(self, counts: Counts, scored: Array) -> Chunks:
        return Chunks(counts, scored, len(self.keys_), self.delay)

    def _keep(self, counts: Counts, scored: Array, landmarks: Array) -> None:
        self.bounds_, self.scored_, self.landmarks_ = counts.bounds, scored, landmarks
        self.columns_, self.counts_ = compact(counts.columns), compact(counts.values)

    def _prepare(self) -> None:
        self._vocabulary = Vocabulary(self.keys_)
        self._cloud = self._chunks(Counts(self.bounds_, self.columns_, self.counts_), self.scored_)
        self._landmarks: Landmarks = self._cloud.landmarks(self.landmarks_)

    @abstractmethod
    def _learn(self, counts: Counts, scored: Array) -> None: ...

    @abstractmethod
    def _vote(self, rows: Array) -> Vote: ...


@dataclass(eq=False)
class MeanDependencyDBO(MeanDependency):
    """An outlier is farther from the cloud's centre than the mean plus one standard deviation."""

    def _learn(self, counts: Counts, scored: Array) -> None:
        blocks = self._chunks(counts, scored).dzv_within()
        means, deviations = np.hstack([(block.mean(axis=0), block.std(axis=0)) for block in blocks])
        centre = means.argmin()
        self.radius_ = float(means[centre] + deviations[centre])
        # Only the centre and the chunks before it are needed again.
        bounds = counts.bounds[scored[centre] - self.delay : scored[centre] + 2]
        entries = slice(bounds[0], bounds[-1])
        kept = Counts(bounds - bounds[0], counts.columns[entries], counts.values[entries])
        self._keep(kept, np.array([self.delay]), np.array([0]))

    def _vote(self, rows: Array) -> Vote:
        inside = rows[:, 0] <= self.radius_
        # The paper divides by the root where it must multiply: a misprint.
        return Vote(inside, NormalDist().cdf(2 * math.sqrt(len(inside)) * abs(inside.mean() - 0.5)))


@dataclass(eq=False)
class MeanDependencyKNN(MeanDependency):
    """An outlier has more of its nearest neighbours in its own text than in the cloud.

    The paper does not say what votes. Here a chunk is its row of DZV to `landmarks` random
    chunks of the cloud, the matrix that the paper plots, and this reproduces its table.
    """

    neighbours: int = 10
    landmarks: int = 500
    random_state: int = 0

    @property
    def least_chunks(self) -> int:  # type: ignore[override]
        """With fewer, a text's own chunks could never outvote the cloud."""
        return self.neighbours // 2 + 2

    def _learn(self, counts: Counts, scored: Array) -> None:
        if len(scored) < self.neighbours:
            raise ValueError(f"Fitting needs {self.neighbours} scored chunks, not {len(scored)}.")
        order = np.random.default_rng(self.random_state).permutation(len(scored))
        self._keep(counts, scored, order[: self.landmarks])

    def _prepare(self) -> None:
        super()._prepare()
        self.cloud_rows = self._cloud.dzv(self._landmarks)

    def _own_neighbours(self, rows: Array) -> Array:
        pool = np.vstack([rows, self.cloud_rows])
        distances = np.square(pool).sum(axis=1) - 2 * rows @ pool.T
        np.fill_diagonal(distances, np.inf)
        nearest = distances.argpartition(self.neighbours - 1, axis=1)[:, : self.neighbours]
        return (nearest < len(rows)).sum(axis=1)

    def _vote(self, rows: Array) -> Vote:
        parts = np.array_split(rows, -(-len(rows) // _CHUNKS_OF_A_PART))
        own = np.concatenate(list(map(self._own_neighbours, parts)))
        inside = 2 * own <= self.neighbours
        agreeing = self.neighbours - own[inside] if inside.mean() > 0.5 else own[~inside]
        # The paper's level belongs to one chunk's vote; this is the median winning chunk's.
        ways = sum(math.comb(self.neighbours, n) for n in range(int(np.median(agreeing)) + 1))
        return Vote(inside, ways / 2**self.neighbours)


def _characters(view: View) -> Array:
    return np.where(view.tokens.lower == ord("\n"), np.uint32(ord(" ")), view.tokens.lower)
