"""Three signals that fail on different texts: n-grams, a tuned encoder, and two language models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textassay.estimators.base import Texts
from textassay.estimators.trace import FULL_WEIGHT_TOKENS, Trace, trace, weight_of
from textassay.estimators.wording import WordingClassifier, is_fresh
from textassay.runtime.catalogue import EMBEDDING, LANGUAGE_PAIR
from textassay.runtime.encoder import TunedEncoder
from textassay.runtime.language_pair import STATISTICS, LanguagePair
from textassay.text.arrays import Array, bounds_of, row_slices
from textassay.text.plain import Plain, plain
from textassay.text.view import View

# The columns of `DeepClassifier.signals`, by the part that gives them.
PARTS = ("ngrams", "encoder", *["language_models"] * 6)

_ENCODER_WORDS, _LANGUAGE_WORDS = 170, 400


@dataclass(eq=False)
class DeepClassifier(WordingClassifier):
    """`fit` trains the n-grams alone. `adapt` then adds the encoder, and `fit_head` weighs all."""

    def adapt(self, adapter: Mapping[str, Array]) -> None:
        self.adapter_ = np.concatenate([weights.ravel() for weights in adapter.values()])
        self.shapes_ = [[name, list(weights.shape)] for name, weights in adapter.items()]

    @cached_property
    def encoder(self) -> TunedEncoder:
        return TunedEncoder(EMBEDDING, self.adapter)

    @cached_property
    def pair(self) -> LanguagePair:
        return LanguagePair(*LANGUAGE_PAIR)

    @property
    def adapter(self) -> dict[str, Array]:
        shapes: list[tuple[str, list[int]]] = self.shapes_  # type: ignore[assignment]
        pieces = np.split(self.adapter_, np.cumsum([np.prod(shape) for _, shape in shapes])[:-1])
        return {
            name: part.reshape(shape) for (name, shape), part in zip(shapes, pieces, strict=True)
        }

    def traces(self, X: Texts) -> list[Trace]:
        return [trace(rows, self.weigh) for rows in self.all_evidence(self._views_to_score(X))]

    def all_evidence(self, views: Sequence[View]) -> list[Array]:
        """The n-grams' columns, a count of words, the encoder's scores and the `STATISTICS`."""
        texts = [plain(view) for view in views]
        neural, evidence = self._word_evidence(texts), []
        words = row_slices(bounds_of(text.words for text in texts))
        for view, text, own in zip(views, texts, words, strict=True):
            tokens, bounds = view.wording, bounds_of([view.wording])
            rows = np.zeros((len(tokens), neural.shape[1]), dtype=np.float32)
            places = np.minimum(tokens.starts.searchsorted(text.starts), len(tokens) - 1)
            np.add.at(rows, places, neural[own])
            rows = np.hstack([self.evidence(tokens, bounds), rows])
            evidence.append(rows * is_fresh(tokens, bounds)[:, None])
        return evidence

    def _word_evidence(self, texts: Sequence[Plain]) -> Array:
        def windows(size: int) -> list[list[str]]:
            return [window for text in texts for window in text.windows(size)]

        if not any(text.words for text in texts):
            return np.zeros((0, 2 + len(STATISTICS)))
        scores = np.concatenate(self.encoder.scores(windows(_ENCODER_WORDS)))
        statistics = np.concatenate(self.pair.statistics(windows(_LANGUAGE_WORDS)))
        return np.column_stack([np.ones(len(scores)), scores, statistics])

    def signals(self, sums: Array) -> Array:
        """Rates, which do not grow with length."""
        ngrams, neural = np.split(sums, [1 + 2 * len(self.ngrams)], axis=1)
        words, encoder, tokens, base, base_mean, base_variance, log_rank, *rest = neural.T
        tuned, tuned_mean, tuned_variance = rest
        tokens = np.maximum(tokens, 1)
        return np.column_stack(
            [
                super().weigh(ngrams) / weight_of(np.maximum(ngrams[:, 0], 1)),
                encoder / np.maximum(words, 1),
                # Fast-DetectGPT's curvature, of the base model and of its twin.
                (base - base_mean) / np.sqrt((base_variance + 1) * tokens),
                (tuned - tuned_mean) / np.sqrt((tuned_variance + 1) * tokens),
                # Binoculars, with the sign that rises for a machine.
                -(tuned - 1e-3) / (tuned_mean - 1e-3),
                -log_rank / tokens,
                base / tokens,
                (tuned - base) / tokens,
            ]
        )

    def fit_head(self, sums: Array, is_machine: Array) -> None:
        from sklearn.linear_model import LogisticRegression

        human = self.signals(sums[~is_machine & (sums[:, 0] > FULL_WEIGHT_TOKENS / 3)])
        self.usual_ = np.stack([human.mean(axis=0), human.std(axis=0)])
        solver = LogisticRegression(C=0.1, fit_intercept=False, max_iter=1000)
        self.head_ = solver.fit(self._features(sums), is_machine).coef_[0]

    def weigh(self, sums: Array) -> Array:
        return self._features(sums) @ self.head_

    def effects(self, sums: Array) -> dict[str, float]:
        """What each part adds to one stretch's score, beyond what it adds for the usual person."""
        added = (self._features(sums[None])[0] * self.head_)[:-1].reshape(2, -1).sum(axis=0)
        return {part: float(added[np.equal(PARTS, part)].sum()) for part in dict.fromkeys(PARTS)}

    def _features(self, sums: Array) -> Array:
        """Each signal counts again where it is unusual, so that one alone can decide."""
        weight = weight_of(np.maximum(sums[:, :1], 1))
        deviations = ((self.signals(sums) - self.usual_[0]) / self.usual_[1] * weight).clip(-4, 8)
        return np.hstack([deviations, np.maximum(deviations - 1, 0), weight])
