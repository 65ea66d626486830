"""A linear classifier whose evidence adds up token by token, so that any stretch can be scored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Self

import numpy as np

from textassay.estimators.base import TextClassifier, Texts, as_views, of_windows, two_classes
from textassay.estimators.logistic import fit_logistic
from textassay.estimators.trace import FULL_WEIGHT_TOKENS, Trace, traces, weight_of
from textassay.features.ngrams import common_ngrams, locate, ngram_keys, previous_uses
from textassay.features.streams import FUNCTION_WORDS, spell, symbols_of
from textassay.features.vocabulary import UNKNOWN, Vocabulary
from textassay.features.windows import random_windows, window_symbols
from textassay.text.arrays import Array, distinct, sizes, where
from textassay.text.batch import Batch
from textassay.text.characters import DIGIT, LETTER, kinds
from textassay.text.tokens import Tokens
from textassay.text.view import by_batch

_TRAINING_WINDOWS = ((FULL_WEIGHT_TOKENS, 2), (FULL_WEIGHT_TOKENS // 3, 1))
_RECENT_TOKENS, _LONGEST_WORD = 60, 40
# About a short sentence's. A stretch with hardly a known word would otherwise be magnified.
_LEAST_SQUARES = 400


@dataclass(eq=False)
class WordingClassifier(TextClassifier):
    """Two classes; a positive score means the second in sorted order.

    Each of `ngrams` is `(stream, orders, weight)`. Every occurrence of an n-gram adds its IDF times
    its coefficient, and a stretch's sum is divided by the root of its squared IDFs' sum.
    """

    ngrams: Sequence[tuple[str, Sequence[int], float]] = (
        ("words", (1, 2, 3), 1.0),
        ("characters", (5,), 0.5),
    )
    least_windows: int = 2
    most_ngrams: int = 200_000
    C: float = 10.0
    random_state: int = 0

    def fit(self, X: Texts, y: Iterable[Any], sample_weight: Array | None = None) -> Self:
        """Whatever their weights, the two classes count equally."""
        views = as_views(X)
        classes, labels = two_classes(y, views)
        random = np.random.default_rng(self.random_state)
        drawn = [
            [w for size, most in _TRAINING_WINDOWS for w in random_windows(v, size, most, random)]
            for v in views
        ]
        windows = [window for own in drawn for window in own]
        labels, weights = of_windows(labels, sample_weight, drawn)

        keys, idfs, blocks = [], [], []
        for stream, orders, weight in self.ngrams:
            sequences = window_symbols(stream, windows)
            kept, idf, counts = common_ngrams(
                sequences, orders, self.most_ngrams, self.least_windows
            )
            # What sublinear counts do, but fixed for each n-gram, so that evidence still adds up.
            repeats = np.bincount(counts.columns, counts.values) / np.bincount(counts.columns)
            idf = (idf * repeats**-2).astype(np.float16)
            entries = idf.astype(np.float32)[counts.columns]
            norms = counts.row_norms(np.sqrt(counts.values, dtype=np.float32) * entries)
            values = counts.values * entries * (weight / norms)[counts.rows]
            keys.append(kept)
            idfs.append(idf)
            blocks.append(counts.to_scipy(len(kept), values))
        blocks.append(weight_of(np.array([[len(window)] for window in windows])))
        settings = {"dual": True, "tol": 0.01, "fit_intercept": False, "random_state": 0}
        solver = fit_logistic(blocks, labels, weights, C=self.C, **settings)

        self.sizes_ = [len(kept) for kept in keys]
        self.keys_, self.idf_ = np.concatenate(keys), np.concatenate(idfs)
        self.coef_ = solver.coef_[0, :-1].astype(np.float16)
        self.intercept_ = float(solver.coef_[0, -1])
        self.classes_ = classes
        self._prepare()
        return self

    def traces(self, X: Texts) -> list[Trace]:
        def of_batch(batch: Batch) -> list[Trace]:
            bounds = batch.wording.bounds(batch.edges)
            evidence = (
                self.evidence(batch.wording, bounds) * is_fresh(batch.wording, bounds)[:, None]
            )
            return traces(evidence, bounds, self.weigh)

        return by_batch(self._views_to_score(X), of_batch)

    def decision_function(self, X: Texts) -> Array:
        return np.array([trace.whole for trace in self.traces(X)])

    def predict(self, X: Texts) -> Array:
        positive = self.decision_function(X) > 0
        return self.classes_.take(positive.astype(int))

    def evidence(self, tokens: Tokens, bounds: Array) -> Array:
        """For each token of the texts between `bounds`: 1, and each stream's effect and IDF²."""
        evidence = np.ones((len(tokens), 1 + 2 * len(self.ngrams)), dtype=np.float32)
        for channel, (stream, orders, _) in enumerate(self.ngrams):
            vocabulary, table = self._channels[channel]
            symbols, edges = symbols_of(stream, tokens)
            located = locate(symbols, edges[bounds], orders, vocabulary.find)
            sums = reduce(np.add, (table.take(columns - UNKNOWN, axis=0) for _, columns in located))
            # As one complex number, a row's two values are added up in half the time.
            pairs = sums.view(np.complex64)[:, 0]
            if len(symbols) != len(tokens):
                pairs = np.add.reduceat(pairs, edges[:-1])
            evidence[:, 1 + 2 * channel], evidence[:, 2 + 2 * channel] = pairs.real, pairs.imag
        return evidence

    def weigh(self, sums: Array) -> Array:
        """The log-odds of each row of summed evidence. Past a point, length adds no more."""
        tokens = np.maximum(sums[:, 0], 1)
        effects = (sums[:, 1::2] / np.sqrt(np.maximum(sums[:, 2::2], _LEAST_SQUARES))).sum(axis=1)
        return (effects * np.sqrt(FULL_WEIGHT_TOKENS / tokens) + self.intercept_) * weight_of(
            tokens
        )

    def telling_phrases(self, tokens: Tokens, within: Array) -> Iterator[str]:
        """The word n-grams that raise the score most, of those that start where `within` holds."""
        (stream, orders, _), (vocabulary, table) = self.ngrams[0], self._channels[0]
        places = where(within)
        starts = [places[: places.searchsorted(len(tokens) - order + 1)] for order in orders]
        keys = [
            own[at] for (_, own), at in zip(ngram_keys(tokens.ids, orders), starts, strict=True)
        ]
        firsts, lengths = np.concatenate(starts), np.repeat(orders, list(map(len, starts)))
        rows = vocabulary.find(np.concatenate(keys)) - UNKNOWN
        raising = where(table[rows, 0] > 0)
        # Stable, so that each n-gram's first place leads its group.
        raising = raising[rows[raising].argsort(kind="stable")]
        different, uses = distinct(rows[raising])
        leading = raising[uses.cumsum() - uses]
        firsts, lengths = firsts[leading], lengths[leading]
        for best in np.lexsort((lengths, firsts, -uses * table[different, 0])):
            if phrase := spell(stream, tokens[firsts[best] : firsts[best] + lengths[best]]):
                yield phrase

    def _prepare(self) -> None:
        self._channels = []
        parts = (
            np.split(a, np.cumsum(self.sizes_)[:-1]) for a in (self.keys_, self.idf_, self.coef_)
        )
        for (_, _, weight), keys, idf, coef in zip(self.ngrams, *parts, strict=True):
            # An unknown n-gram reads the first row, which adds nothing.
            table = np.zeros((len(keys) + 1, 2), dtype=np.float32)
            idf, coef = idf.astype(np.float32), coef.astype(np.float32)
            table[1:, 0], table[1:, 1] = idf * (coef * weight), idf * idf
            self._channels.append((Vocabulary(keys), table))


def is_fresh(tokens: Tokens, bounds: Array) -> Array:
    """A table, a refrain or a topic's own word must not count again and again.

    So a token is stale if it, or for a function word or a mark the pair that it starts, has just
    been used; or if it is no word, but a code such as W682 or a long run of letters.
    """
    is_common = ~tokens.is_word | FUNCTION_WORDS.holds(tokens.ids)
    is_common[bounds[1:][sizes(bounds) > 0] - 1] = False
    keys = tokens.ids.copy()
    ((_, pairs),) = ngram_keys(tokens.ids, [2])
    keys[:-1] += pairs * is_common[:-1]
    earliest = np.maximum(np.arange(len(keys)) - _RECENT_TOKENS, bounds[:-1].repeat(sizes(bounds)))
    is_new = previous_uses(keys) < earliest
    is_code = (tokens.kinds == LETTER) & (kinds(tokens.lower.take(tokens.ends - 1)) == DIGIT)
    return is_new & ~is_code & (tokens.ends - tokens.starts <= _LONGEST_WORD)
