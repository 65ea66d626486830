"""Remove differences of typing and typesetting, remembering where each character came from."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from textassay.core.document import Span
from textassay.text.arrays import Array, bounds_of, compact, ranges, runs, sizes, where
from textassay.text.characters import CharacterTable, code_points, from_code_points
from textassay.text.hyphenation import line_end_hyphens
from textassay.text.lookalikes import passes_for_latin, unmasked

_TYPOGRAPHY = {
    **dict.fromkeys("‘’‚‛´ʼ", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "\u2029": "\n\n",
}
_NOT_ONE_CHARACTER = 0x110000
_SOFT_HYPHEN, _LAST_LATIN = 0xAD, 0x24F
_LINE_FEED, _CARRIAGE_RETURN, _BLANK = ord("\n"), ord("\r"), ord(" ")


@dataclass(frozen=True, slots=True)
class Normalised:
    """Text in NFKC with ASCII quotes and dashes, without invisible characters or hyphenation.

    A letter of another script that passes for a Latin one has become that one.

    Each run of white space is one character: a line feed where it held an empty line, else a
    space. `sources[i]` is the offset in the original of character `i`; a last entry closes it.
    """

    points: Array
    sources: Array

    @property
    def text(self) -> str:
        return from_code_points(self.points)

    def original(self, start: int, end: int) -> Span:
        """The range of the original text that became characters `start` to `end`."""
        first = int(self.sources[start])
        if start == end:
            return Span(first, first)
        # Characters that came from one ligature share an offset, hence the first term.
        return Span(first, int(max(self.sources[end - 1] + 1, self.sources[end])))


@dataclass(frozen=True, slots=True)
class Joined:
    """Normalised texts end to end, each with one character of white space after it, unless empty.

    Text `i` starts at `bounds[i]`, and its original at `offsets[i]` in the count of `sources`.
    """

    points: Array
    sources: Array
    bounds: Array
    offsets: Array

    def __getitem__(self, number: int) -> Normalised:
        start, end = self.bounds[number : number + 2].tolist()
        if start == end:
            return Normalised(self.points[:0], np.zeros(1, dtype=np.intp))
        sources = np.subtract(self.sources[start:end], self.offsets[number], dtype=np.intp)
        return Normalised(self.points[start : end - 1], sources)


def normalise(texts: Sequence[str], skips: Sequence[Iterable[Span]]) -> Joined:
    """Normalise each text, reading its ranges in `skips` as empty lines."""
    points = code_points(" ".join([*texts, ""])).copy()
    offsets = bounds_of(texts) + np.arange(len(texts) + 1)
    for text, skip, offset in zip(texts, skips, offsets.tolist(), strict=False):
        for span in line_end_hyphens(text):
            points[offset + span.start : offset + span.end] = _SOFT_HYPHEN
        for span in skip:
            points[offset + span.start : offset + span.end] = _LINE_FEED
    points, sources = _fold(points)
    rare = where(points > _LAST_LATIN)
    if len(rare):
        doubtful = rare[passes_for_latin(points[rare]) | (_joining_table(points[rare]) > 0)]
        points, sources = _mend_letters(points, sources, _places(sources, offsets), doubtful)
    points, sources = _collapse_white_space(points, sources)
    return Joined(compact(points), sources, _places(sources, offsets), offsets)


def _places(sources: Array, offsets: Array) -> Array:
    return sources.searchsorted(offsets.astype(sources.dtype))


def _mend_letters(
    points: Array, sources: Array, bounds: Array, doubtful: Array
) -> tuple[Array, Array]:
    """Each text with a `doubtful` place on its own: what passes for Latin depends on all of one."""
    pieces, reached = [], 0
    for text in where(sizes(doubtful.searchsorted(bounds))).tolist():
        start, end = bounds[text : text + 2]
        pieces.append((points[reached:start], sources[reached:start]))
        pieces.append(_compose(unmasked(points[start:end]), sources[start:end]))
        reached = end
    if not pieces:
        return points, sources
    all_points, all_sources = zip(*pieces, (points[reached:], sources[reached:]), strict=True)
    return np.concatenate(all_points), np.concatenate(all_sources)


@cache
def _folded(character: str) -> str:
    """What remains of white space is blanks and line breaks, below which there is nothing."""
    if character.isspace():
        return character if character in "\r\n" else _TYPOGRAPHY.get(character, " ")
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    compatible = _TYPOGRAPHY.get(character) or unicodedata.normalize("NFKC", character)
    return "".join(_TYPOGRAPHY.get(part, part) for part in compatible)


def _folded_point(character: str) -> int:
    folded = _folded(character)
    return ord(folded) if len(folded) == 1 else _NOT_ONE_CHARACTER


def _joins_previous(character: str) -> bool:
    hangul_vowel_or_tail = "\u1160" <= character <= "\u11ff"
    return hangul_vowel_or_tail or unicodedata.category(character)[0] == "M"


_fold_table = CharacterTable(_folded_point)
_joining_table = CharacterTable(_joins_previous)


def _fold(points: Array) -> tuple[Array, Array]:
    folded, sources = _fold_table(points), np.arange(len(points), dtype=np.int32)
    irregular = where(folded == _NOT_ONE_CHARACTER)
    if not len(irregular):
        return folded, sources
    pieces = [_folded(chr(point)) for point in points[irregular].tolist()]
    lengths = np.ones(len(points), dtype=np.intp)
    lengths[irregular] = [len(piece) for piece in pieces]
    folded = folded.repeat(lengths)
    folded[folded == _NOT_ONE_CHARACTER] = code_points("".join(pieces))
    return folded, sources.repeat(lengths)


def _compose(points: Array, sources: Array) -> tuple[Array, Array]:
    """Join letters to their accents."""
    text = from_code_points(points)
    if unicodedata.is_normalized("NFC", text):
        return points, sources
    starts, ends = runs(_joining_table(points) > 0)
    # Unicode's stream-safe limit on marks: sorting a longer run takes quadratic time.
    starts, ends = np.maximum(starts - 1, 0), np.minimum(ends, starts + 30)
    pieces = [
        unicodedata.normalize("NFC", text[start:end])
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
    lengths = np.ones(len(points), dtype=np.intp)
    lengths[ranges(starts, ends - starts)] = 0
    lengths[starts] = [len(piece) for piece in pieces]
    points[starts] = _NOT_ONE_CHARACTER
    points = points.repeat(lengths)
    points[points == _NOT_ONE_CHARACTER] = code_points("".join(pieces))
    return points, sources.repeat(lengths)


def _collapse_white_space(points: Array, sources: Array) -> tuple[Array, Array]:
    """`points` ends in a blank. Of each run of white space, the first character stays."""
    keep = points > _BLANK
    keep[1:] |= keep[:-1].copy()
    kept, breaks = where(keep), where(points < _BLANK)
    is_whole = (points[breaks] != _CARRIAGE_RETURN) | (points[breaks + 1] != _LINE_FEED)
    points[breaks] = _BLANK
    collapsed = points.take(kept)
    run = kept.searchsorted(breaks[is_whole], side="right") - 1
    collapsed[run[1:][(run[1:] == run[:-1]) & (run[1:] >= 0)]] = _LINE_FEED
    return collapsed, sources.take(kept)
