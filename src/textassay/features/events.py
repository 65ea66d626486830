"""The first stages of attribution: canonicisers, and the events whose n-grams are counted.

A new stage is a function and a row in `CANONICISERS` or `EVENTS`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textassay.features.jgaap import separate_punctuation, unify_case
from textassay.features.streams import FUNCTION_WORDS
from textassay.text.arrays import Array, bounds_of, compact, runs, where
from textassay.text.batch import Batch
from textassay.text.characters import (
    DIGIT,
    PUNCTUATION,
    SPACE,
    CharacterTable,
    code_points,
    from_code_points,
    kinds,
)
from textassay.text.regions import text_outside
from textassay.text.tokens import Tokens, hash_stretches, tokenise
from textassay.text.view import View, by_batch

_SHORT_WORD = 3
_CONTRACTION = re.compile(r"'(?:t|s|d|m|ll|ve|em|im|re)\b")
_stylo_letters = CharacterTable(
    lambda c: bool(re.match(r"[^\W\d_]|[\u0300-\u036f\u0900-\u0dff]", c)), np.uint8
)
_unaccented = CharacterTable(lambda c: ord(unicodedata.normalize("NFD", c)[0]))


@dataclass(frozen=True, slots=True)
class Events:
    """Event `i` is the characters from `starts[i]` to `ends[i]` of some canonical text."""

    symbols: Array
    starts: Array
    ends: Array


@dataclass(frozen=True, slots=True)
class Written:
    """One text after its canonicisers, with its events."""

    text: str
    events: Events


class Canonical:
    """A batch's texts after their canonicisers, with a blank after each.

    `raw` among the canonicisers starts from the text as it was typed.
    """

    def __init__(self, batch: Batch, canonicisers: Sequence[str]) -> None:
        self._batch, self._canonicisers = batch, canonicisers
        if canonicisers:
            texts = list(map(self._canonical, range(len(batch))))
            blank = np.array([ord(" ")], dtype=np.uint8)
            self.points = np.concatenate([part for text in texts for part in (text, blank)])
            self._edges = bounds_of(texts) + np.arange(len(texts) + 1)
        else:
            self.points, self._edges = _in_one_paragraph(batch.normalised.points), batch.edges

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.points) if self._canonicisers else self._batch.tokens

    def symbols(self, name: str) -> list[Array]:
        events = EVENTS[name](self)
        return [events.symbols[own] for own, _ in self._rows(events)]

    def written(self, name: str) -> list[Written]:
        events, text = EVENTS[name](self), from_code_points(self.points)
        return [
            Written(
                text[at],
                Events(
                    events.symbols[own], events.starts[own] - at.start, events.ends[own] - at.start
                ),
            )
            for own, at in self._rows(events)
        ]

    def _rows(self, events: Events) -> Iterator[tuple[slice, slice]]:
        """Each text's events, and its characters."""
        ends = np.maximum(self._edges[1:] - 1, self._edges[:-1])
        ranges = np.column_stack([self._edges[:-1], ends])
        for own, at in zip(
            events.starts.searchsorted(ranges).tolist(), ranges.tolist(), strict=True
        ):
            yield slice(*own), slice(*at)

    def _canonical(self, number: int) -> Array:
        if "raw" in self._canonicisers:
            raw = text_outside(self._batch.texts[number], self._batch.skips[number])
            points = code_points(raw.replace("\r\n", "\n").replace("\r", "\n"))
        else:
            points = _in_one_paragraph(self._batch.normalised[number].points)
        for name in self._canonicisers:
            points = CANONICISERS[name](points)
        return compact(points)


def event_symbols(views: Sequence[View], name: str, canonicisers: Sequence[str]) -> list[Array]:
    return by_batch(views, lambda batch: Canonical(batch, canonicisers).symbols(name))


def written_events(views: Sequence[View], name: str, canonicisers: Sequence[str]) -> list[Written]:
    return by_batch(views, lambda batch: Canonical(batch, canonicisers).written(name))


def _in_one_paragraph(points: Array) -> Array:
    """Paragraph breaks come and go with the file's format."""
    return np.maximum(points, ord(" "))


def _of(tokens: Tokens, which: Array) -> Events:
    places = where(which)
    return Events(tokens.ids.take(places), tokens.starts.take(places), tokens.ends.take(places))


def characters(text: Canonical) -> Events:
    edges = np.arange(len(text.points) + 1)
    return Events(text.points, edges[:-1], edges[1:])


def words(text: Canonical) -> Events:
    return _of(text.tokens, text.tokens.is_word & (text.tokens.kinds != DIGIT))


def tokens(text: Canonical) -> Events:
    return Events(text.tokens.ids, text.tokens.starts, text.tokens.ends)


def function_words(text: Canonical) -> Events:
    return _of(text.tokens, FUNCTION_WORDS.holds(text.tokens.ids))


def punctuation(text: Canonical) -> Events:
    return _of(text.tokens, text.tokens.kinds == PUNCTUATION)


def lengths(text: Canonical) -> Events:
    found = words(text)
    return Events((found.ends - found.starts).astype(np.uint64), found.starts, found.ends)


def masked(text: Canonical) -> Events:
    """Marks, short words and function words. Of a word with a topic, its last letter remains."""
    found = text.tokens
    kept = (found.ends - found.starts <= _SHORT_WORD) | FUNCTION_WORDS.holds(found.ids)
    symbols = np.where(kept, found.ids, found.lower.take(found.ends - 1))
    symbols[found.kinds == DIGIT] = 0
    return Events(symbols, found.starts, found.ends)


def spaced_words(text: Canonical) -> Events:
    """As in JGAAP: whatever stands between white space, with its case."""
    return _stretches(text.points, *runs(kinds(text.points) != SPACE))


def stylo_words(text: Canonical) -> Events:
    """As in stylo's `English.all`: lower case, and whole across hyphens and contractions."""
    lower = unify_case(text.points)
    is_hyphen, stands_alone = np.pad(lower == ord("-"), 1), (lower >= 0x3040) & (lower <= 0x9FFF)
    is_letter = (_stylo_letters(lower) > 0) | stands_alone
    is_part = is_letter | (is_hyphen[1:-1] & ~is_hyphen[:-2] & ~is_hyphen[2:])
    # Whether each character belongs to the same word as the one before it.
    continues = np.zeros(len(lower) + 1, dtype=bool)
    continues[1:-1] = (is_part & ~stands_alone)[1:] & (is_part & ~stands_alone)[:-1]
    reached = 0
    for match in _CONTRACTION.finditer(from_code_points(lower)):
        start, end = match.span()
        if start > reached and is_part[start - 1] and not stands_alone[start - 1]:
            is_part[start] = continues[start:end] = True
            continues[end], reached = False, end
    starts, ends = where(is_part & ~continues[:-1]), where(is_part & ~continues[1:]) + 1
    is_word = (ends - starts > 1) | is_letter[starts]
    return _stretches(lower, starts[is_word], ends[is_word])


def _stretches(points: Array, starts: Array, ends: Array) -> Events:
    return Events(hash_stretches(points, starts, ends), starts, ends)


CANONICISERS: dict[str, Callable[[Array], Array]] = {
    "raw": lambda points: points,
    "lower": unify_case,
    "separate-punctuation": separate_punctuation,
    "no-punctuation": lambda points: points[kinds(points) != PUNCTUATION],
    "no-numbers": lambda points: points[kinds(points) != DIGIT],
    "no-accents": _unaccented,
}
EVENTS: dict[str, Callable[[Canonical], Events]] = {
    "characters": characters,
    "words": words,
    "tokens": tokens,
    "function-words": function_words,
    "punctuation": punctuation,
    "lengths": lengths,
    "masked": masked,
    "spaced-words": spaced_words,
    "stylo-words": stylo_words,
}
