"""Find a grammar's text by its stock phrases.

A grammar fills a fixed set of sentence frames, so its three-word phrases recur from paper to
paper, packed far more densely than any writer packs the same phrases by chance.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from textassay.estimators.base import TextClassifier, Texts, as_labels, as_views
from textassay.features.ngrams import count_ngrams, locate, previous_uses
from textassay.features.vocabulary import UNKNOWN, Vocabulary
from textassay.text.arrays import Array, compact, reduce_rows, row_slices, where
from textassay.text.batch import Batch
from textassay.text.characters import LETTER
from textassay.text.tokens import Tokens
from textassay.text.view import by_batch

HUMAN = "human"


@dataclass(eq=False)
class Matches:
    """The stock phrases in a text: where each starts in `words`, and whose it is.

    The window that starts at match `i` holds the matches before `window_ends[i]`, and
    `density[i]` is their share of its phrases, each by its generator's weight. `score` is the
    highest density.
    """

    find_words: Callable[[], Tokens]
    places: Array
    generators: Array
    window_ends: Array
    density: Array
    score: float

    @cached_property
    def words(self) -> Tokens:
        return self.find_words()


@dataclass(eq=False)
class StockPhraseClassifier(TextClassifier):
    """Labels are `human` or a generator's name.

    A stock phrase is `order` words that occur in at least `least_papers` of a generator's
    papers, and in no human training text. A text is the generator's when more than `threshold`
    of the phrases in some `window` words are different stock phrases.
    """

    order: int = 3
    window: int = 100
    least_papers: int = 2
    threshold: float = 0.25

    def fit(self, X: Texts, y: Iterable[Any]) -> Self:
        views = as_views(X)
        labels = as_labels(y, views)
        generated = labels != HUMAN
        if not generated.any():
            raise ValueError("Fitting needs texts labelled with a generator's name.")
        self.classes_ = np.union1d(labels, [HUMAN])
        vocabulary = Vocabulary()
        learned, human = (
            count_ngrams(
                (plain_words(views[index].words).ids for index in np.flatnonzero(which)),
                [self.order],
                lookup,
            )
            for which, lookup in ((generated, vocabulary.learn), (~generated, vocabulary.find))
        )
        papers = np.zeros((len(self.classes_), len(vocabulary)), dtype=np.int32)
        owners = self.classes_.searchsorted(labels[generated])
        np.add.at(papers, (owners[learned.rows], learned.columns), 1)
        stock = papers.max(axis=0) >= self.least_papers
        stock[human.columns] = False
        self.keys_, self.owners_ = vocabulary.keys[stock], compact(papers.argmax(axis=0)[stock])
        self.weights_ = np.ones(len(self.classes_))
        self._prepare()
        return self

    def with_generator(self, name: str, keys: Array, weight: float) -> Self:
        """A copy that also knows these stock phrases. Those that it knew keep their owners."""
        keys = keys[self._vocabulary.find(keys) == UNKNOWN]
        return self.from_fields(
            self.to_fields()
            | {
                "classes_": [*self.classes_.tolist(), name],
                "keys_": np.append(self.keys_, keys),
                "owners_": compact(np.append(self.owners_, np.full(len(keys), len(self.classes_)))),
                "weights_": np.append(self.weights_, weight),
            }
        )

    def matches(self, X: Texts) -> list[Matches]:
        return by_batch(self._views_to_score(X), self._match)

    def predict(self, X: Texts) -> Array:
        names = [
            self.generator(found.generators) if found.score > self.threshold else HUMAN
            for found in self.matches(X)
        ]
        return np.array(names, dtype=self.classes_.dtype)

    @property
    def generators(self) -> list[str]:
        return [name for name in self.classes_.tolist() if name != HUMAN]

    def generator(self, owners: Array) -> str:
        """The name of the generator that owns most of these matches."""
        return str(self.classes_[np.bincount(owners).argmax()])

    def _match(self, batch: Batch) -> list[Matches]:
        words = plain_words(batch.words)
        bounds = words.bounds(batch.edges)
        ((_, columns),) = locate(words.ids, bounds, [self.order], self._vocabulary.find)
        places = where(columns != UNKNOWN)
        texts = bounds.searchsorted(places, "right") - 1
        # With a window's gap between two texts, no window holds words of both.
        spaced = places + texts * self.window
        # A writer may well repeat one phrase, so a repeat within a window does not count.
        previous = previous_uses(self.keys_[columns[places]])
        is_new = (previous < 0) | (spaced - spaced[previous] >= self.window)
        places, texts, spaced = places[is_new], texts[is_new], spaced[is_new]
        ends, owners = spaced.searchsorted(spaced + self.window), self.owners_[columns[places]]
        running = np.append(0, self.weights_[owners].cumsum())
        density = (running[ends] - running[:-1]) / self.window
        rows = places.searchsorted(bounds)
        scores = reduce_rows(np.maximum, density, rows).tolist()
        places, ends = places - bounds[texts], ends - rows[texts]
        return [
            Matches(
                partial(batch.part, words, n),
                places[own],
                owners[own],
                ends[own],
                density[own],
                scores[n],
            )
            for n, own in enumerate(row_slices(rows))
        ]

    def _prepare(self) -> None:
        self._vocabulary = Vocabulary(self.keys_)


def plain_words(words: Tokens) -> Tokens:
    """Words without numbers and one-letter variables, which a generator draws at random."""
    spelled_out = (words.ends - words.starts > 1) | (words.lower.take(words.starts) == ord("a"))
    return words[np.flatnonzero((words.kinds == LETTER) & spelled_out)]


def short_keys(keys: Array) -> Array:
    return (keys >> np.uint64(32)).astype(np.uint32)
