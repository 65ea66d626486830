"""The texts of several documents end to end, so that each call to NumPy serves them all."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from textassay.core.document import Span
from textassay.text.arrays import Array, sizes, where
from textassay.text.characters import from_code_points
from textassay.text.form import repetitive
from textassay.text.language import ENGLISH_MARKERS, doubtful_parts
from textassay.text.normalise import Joined, normalise
from textassay.text.sentences import sentence_ends
from textassay.text.tokens import Tokens, tokenise
from textassay.text.wording import wording


class Batch:
    """Offsets are into `normalised.points`, where text `i` starts at `edges[i]`.

    A list has an item for each text. Nothing about one text may depend on its neighbours.
    """

    def __init__(self, texts: Sequence[str], skips: Sequence[Sequence[Span]]) -> None:
        self.texts, self.skips = texts, skips

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def normalised(self) -> Joined:
        return normalise(self.texts, self.skips)

    @property
    def edges(self) -> Array:
        return self.normalised.bounds

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.normalised.points)

    @cached_property
    def words(self) -> Tokens:
        return self.tokens[where(self.tokens.is_word)]

    @cached_property
    def wording(self) -> Tokens:
        return wording(self.tokens, self.edges)

    @cached_property
    def word_bounds(self) -> Array:
        return self.words.bounds(self.edges)

    @cached_property
    def word_counts(self) -> list[int]:
        return sizes(self.word_bounds).tolist()

    @cached_property
    def marker_counts(self) -> list[int]:
        return sizes(self._markers.searchsorted(self.word_bounds)).tolist()

    @cached_property
    def doubtful_parts(self) -> list[Array]:
        return doubtful_parts(self._markers, self.word_bounds)

    @cached_property
    def repetitive(self) -> list[bool]:
        return repetitive(self.words.ids, self.word_bounds).tolist()

    @cached_property
    def sentence_ends(self) -> Array:
        points = self.normalised.points.copy()
        points[self.edges[self.edges > 0] - 1] = ord("\n")
        return np.fromiter(sentence_ends(from_code_points(points)), dtype=np.intp)

    def part(self, tokens: Tokens, number: int) -> Tokens:
        """One text's share of some of the batch's tokens, with offsets into that text."""
        start, end = self.edges[number : number + 2].tolist()
        return tokens.within(start, max(start, end - 1))

    @cached_property
    def _markers(self) -> Array:
        return where(ENGLISH_MARKERS.holds(self.words.ids))
