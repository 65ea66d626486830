"""Three coarse marks of genre: how long the words are, how personal the text, and how narrative."""

from collections.abc import Sequence

import numpy as np

from textassay.text.arrays import Array, running_totals, sizes
from textassay.text.batch import Batch
from textassay.text.tokens import TokenSet
from textassay.text.view import View, by_batch

_PERSONAL = TokenSet("i me my we our us you your i'm i've")
_NARRATIVE = TokenSet("he she his her him was had")
# A step of this size in any one mark is a change of genre.
_STEPS = np.array([0.5, 0.04, 0.05])
_LEAST_SHARE, _MOST_WORDS = 0.1, 3000


def genre_marks(views: Sequence[View]) -> Array:
    return np.reshape(by_batch(views, _marks), (-1, len(_STEPS))) / _STEPS


def are_among(marks: Array, others: Array, least_share: float = _LEAST_SHARE) -> Array:
    """Whether enough of the other texts are of each one's genre."""
    # Within a distance of 1, with the square multiplied out.
    room = (np.square(marks).sum(axis=1, keepdims=True) - 1) / 2
    alike = marks @ others.T - np.square(others).sum(axis=1) / 2 >= room
    return np.count_nonzero(alike, axis=1) >= max(1, least_share * len(others))


def _marks(batch: Batch) -> list[Array]:
    words, starts = batch.words, batch.word_bounds[:-1]
    counts = np.minimum(sizes(batch.word_bounds), _MOST_WORDS)
    columns = words.ends - words.starts, _PERSONAL.holds(words.ids), _NARRATIVE.holds(words.ids)
    sums = [totals[starts + counts] - totals[starts] for totals in map(running_totals, columns)]
    return list(np.column_stack(sums) / np.maximum(counts, 1)[:, None])
