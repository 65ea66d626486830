"""Distances, trees, contrasts and rolling attribution."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from textassay.estimators.attribution import AuthorshipClassifier
from textassay.estimators.distances import Distance
from textassay.explore.counting import Text
from textassay.text.arrays import Array
from textassay.text.view import View

_ZETA_SLICE, _ZETA_LEAST_USES, _ZETA_CUT = 500, 3, 0.1
_WINDOW_WORDS, _LEAST_WINDOW, _MOST_WINDOWS = 1000, 200, 200


def distances(percents: Array, distance: Distance, sizes: Iterable[int]) -> Iterator[Array]:
    """Between all the texts, by each number of the most frequent words."""
    for between in distance.widening(percents, sizes):
        np.fill_diagonal(between, 0)
        yield between


def linkage(between: Array) -> Array:
    """Ward's method, on the distances as they are: R's `ward.D`, as in stylo."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    merges = hierarchy.linkage(
        squareform(np.sqrt(np.abs(between + between.T) / 2), checks=False), "ward"
    )
    merges[:, 2] **= 2
    return merges


def consensus(trees: Sequence[Array]) -> dict[frozenset[int], float]:
    """The groups that more than half the trees have, with that share."""
    counts = Counter[frozenset[int]]()
    for merges in trees:
        groups = [frozenset([leaf]) for leaf in range(len(merges) + 1)]
        for left, right in merges[:, :2].astype(int).tolist():
            groups.append(groups[left] | groups[right])
        counts.update(groups)
    return {group: count / len(trees) for group, count in counts.items() if 2 * count > len(trees)}


def principal_components(percents: Array) -> tuple[Array, Array]:
    """Of the correlations: two coordinates for each text, and the share that each explains."""
    scores = (percents - percents.mean(axis=0)) / np.maximum(percents.std(axis=0), 1e-12)
    left, strengths, _ = np.linalg.svd(scores, full_matrices=False)
    return left[:, :2] * strengths[:2], strengths[:2] ** 2 / max(1e-12, np.sum(strengths**2))


def zeta(first: Iterable[Text], second: Iterable[Text]) -> dict[str, float]:
    """Craig's Zeta: the share of the first author's slices that have a word, less the second's."""
    uses, shares = Counter[str](), []
    for texts in (first, second):
        every = [text.words for text in texts]
        slices = [
            w[at : at + _ZETA_SLICE]
            for w in every
            for at in range(0, len(w) - _ZETA_SLICE + 1, _ZETA_SLICE)
        ]
        if not slices:
            return {}
        uses.update(word for own in slices for word in own)
        counts = Counter(word for own in slices for word in set(own))
        shares.append({word: count / len(slices) for word, count in counts.items()})
    scores = {
        w: shares[0].get(w, 0) - shares[1].get(w, 0) for w in uses if uses[w] >= _ZETA_LEAST_USES
    }
    ranked = sorted(scores, key=lambda word: (-scores[word], word))
    return {word: scores[word] for word in ranked if abs(scores[word]) > _ZETA_CUT}


@dataclass(frozen=True, slots=True)
class Rolled:
    """`scores` has a row for the window around each of `middles`, and a column for each author."""

    name: str
    authors: list[str]
    middles: Array
    scores: Array

    @property
    def hands(self) -> list[tuple[str, int]]:
        """Who ranks first, each from the word at which they take over."""
        first = zip(
            self.scores.argmax(axis=1).tolist(), [0, *self.middles[1:].tolist()], strict=True
        )
        return [
            (self.authors[at], next(run)[1] + 1) for at, run in groupby(first, lambda pair: pair[0])
        ]


def rolling(text: Text, others: Sequence[Text]) -> Rolled | None:
    known = [other for other in others if other.author and other is not text]
    words, whole = text.view.words, text.view.normalised.text
    size = min(_WINDOW_WORDS, len(words) // 3)
    if size < _LEAST_WINDOW or len({other.author for other in known}) < 2:
        return None
    fitted = AuthorshipClassifier().fit([k.view for k in known], [k.author for k in known])
    firsts = np.arange(0, len(words) - size + 1, max(size // 4, len(words) // _MOST_WINDOWS))
    windows = [View(whole[words.starts[at] : words.ends[at + size - 1]]) for at in firsts]
    return Rolled(
        text.name, fitted.classes_.tolist(), firsts + size // 2, fitted.decision_function(windows)
    )
