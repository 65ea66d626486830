"""Find the odd synonyms that a paraphrasing tool puts in place of set terms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textassay.features.ngrams import lengthened, ngram_keys
from textassay.features.vocabulary import UNKNOWN, Vocabulary
from textassay.text.arrays import Array, distinct, where
from textassay.text.batch import Batch
from textassay.text.characters import code_points, from_code_points
from textassay.text.tokens import tokenise
from textassay.text.view import View, by_batch

_NEAR_CHARACTERS = 80
_BREAK = re.compile(r"[.!?;:,\n]")
_OPEN_QUOTE = re.compile(r"""(?<![^\s(\[])["'`][^"'.\n]{0,60}$""")
_CLOSE_QUOTE = re.compile(r"""[^"'\n]{0,60}["'](?!\w)""")
_LINK = r"\W{0,3}(?:instead of|in place of|rather than|for|means|meaning|became|becomes|\()\W{0,3}"
_GLOSS = re.compile(r"\s*[(\[].*")
_SUBJECT = re.compile(r"tortured (?:phrase|acronym)")


@dataclass(frozen=True, slots=True)
class Tortured:
    """A range of the normalised text, which starts at word number `word`."""

    start: int
    end: int
    word: int
    phrase: str
    usual: str


class TorturedPhrases:
    """`usual` maps each phrase, of two words or more, to the term that it stands for."""

    def __init__(self, usual: Mapping[str, str]) -> None:
        self.usual = usual
        points = code_points("\0".join(usual) + "\0")
        tokens = tokenise(points)
        words = tokens[np.flatnonzero(tokens.is_word)]
        ends = words.starts.searchsorted(where(points == 0))[: len(usual)]
        starts, numbers = np.append(0, ends)[:-1], np.arange(len(usual))
        self._phrases = list(usual)
        # For each length from two words: the openings of the phrases, and the phrase that each is.
        self._openings: list[tuple[Vocabulary, Array]] = []
        ((_, pairs),) = ngram_keys(words.ids, [2])
        keys, reached = pairs[starts], starts + 2
        while len(keys):
            openings, is_whole = Vocabulary(distinct(keys)[0]), reached >= ends[numbers]
            whole = np.full(len(openings), UNKNOWN)
            whole[openings.find(keys[is_whole])] = numbers[is_whole]
            self._openings.append((openings, whole))
            numbers, reached = numbers[~is_whole], reached[~is_whole] + 1
            keys = lengthened(keys[~is_whole], words.ids[reached - 1])

    def find(self, views: Sequence[View]) -> list[list[Tortured]]:
        """Those that each text uses, and not those that it shows as examples."""
        found = by_batch(views, self._occurrences)
        return [hits and _used(hits, view) for hits, view in zip(found, views, strict=True)]

    def _occurrences(self, batch: Batch) -> list[list[Tortured]]:
        words, bounds = batch.words, batch.word_bounds
        found: list[list[Tortured]] = [[] for _ in batch.texts]
        reached = 0
        for at, shortness, number in sorted(self._candidates(words.ids)):
            text, last = int(bounds.searchsorted(at, "right")) - 1, at - shortness
            if reached <= at and last <= bounds[text + 1]:
                reached, phrase, edge = last, self._phrases[number], batch.edges[text]
                start, end = int(words.starts[at] - edge), int(words.ends[last - 1] - edge)
                word = at - int(bounds[text])
                found[text].append(Tortured(start, end, word, phrase, self.usual[phrase]))
        return found

    def _candidates(self, ids: Array) -> Iterator[tuple[int, int, int]]:
        """Each phrase's place, its negated length, so that the longest sorts first, and number."""
        ((_, keys),) = ngram_keys(ids, [2])
        places = np.arange(len(keys))
        for length, (openings, whole) in enumerate(self._openings, start=2):
            columns = openings.find(keys)
            if not len(hits := where(columns != UNKNOWN)):
                return
            places, numbers = places[hits], whole[columns[hits]]
            for hit in where(numbers != UNKNOWN).tolist():
                yield int(places[hit]), -length, int(numbers[hit])
            keys = lengthened(keys[hits], ids.take(places + length, mode="clip"))


def _used(hits: list[Tortured], view: View) -> list[Tortured]:
    text = from_code_points(view.words.lower)
    return [] if _SUBJECT.search(text) else [hit for hit in hits if _is_used(hit, text)]


def _is_used(hit: Tortured, text: str) -> bool:
    if not set(_BREAK.findall(text, hit.start, hit.end)) <= set(hit.phrase):
        return False
    before = text[max(0, hit.start - _NEAR_CHARACTERS) : hit.start]
    after = text[hit.end : hit.end + _NEAR_CHARACTERS]
    if _OPEN_QUOTE.search(before) and _CLOSE_QUOTE.match(after):
        return False
    usual = re.escape(_GLOSS.sub("", hit.usual).lower())
    return not (re.match(_LINK + usual, after) or re.search(f"{usual}{_LINK}$", before))
