"""A document as a list of sentences that can be cited, each knowing whose voice it is in."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from textassay.core.document import Document, RegionKind, Span
from textassay.text.characters import from_code_points
from textassay.text.regions import merged, overlapping
from textassay.text.sentences import sentences
from textassay.text.view import View, trim

_LONGEST_CHARACTERS, _PIECE_CHARACTERS = 600, 240

_LINE_BREAK = re.compile(r"(?<=\S)[ \t]*+(?:\r\n?|\n)[ \t]*+(?=(\S{1,4}[ \t]?))")
_LIST_MARK = re.compile(r"(?:[-*•◦▪>]|#{1,6}|\d{1,3}[.)]) ")
_QUOTED = re.compile(
    r"""(?<![^\s(\[:,-])(?:"(?=\S)[^"\n]++(?:"|$)|['`](?=\w)(?:[^'\n]|'(?=\w))++'(?!\w))""", re.M
)


@dataclass(frozen=True, slots=True)
class Sentence(Span):
    """A range of the document. `text` is normalised, and has lost its bullet or number."""

    text: str
    paragraph: int
    mark: str
    is_quoted: bool


@dataclass(frozen=True, slots=True)
class Quoted(Span):
    """Words in quotation marks, or a block quotation. The range leaves the marks out."""

    text: str


@dataclass(frozen=True, slots=True)
class Outline:
    sentences: list[Sentence]
    quotations: list[Quoted]


def outline(document: Document, kinds: Collection[RegionKind]) -> Outline:
    view = View(document, kinds)
    text, sources = _with_line_breaks(view), view.normalised.sources
    blocks = [
        trim(text, *sources[:-1].searchsorted([region.start, region.end]).tolist())
        for region in document.regions
        if region.kind == "quotation" and region.kind in kinds
    ]
    marked = [Span(*match.span()) for match in _QUOTED.finditer(text)]
    voices = merged([*blocks, *marked])
    breaks = [match.start() for match in re.finditer("\n", text)]

    found = []
    for whole in sentences(text):
        mark = _LIST_MARK.match(text, whole.start, whole.end)
        for piece in _pieces(text, mark.end() if mark else whole.start, whole.end):
            place = view.normalised.original(piece.start, piece.end)
            is_quoted = any(
                voice.start <= piece.start and piece.end <= voice.end + 1
                for voice in overlapping(voices, piece)
            )
            paragraph = bisect_left(breaks, piece.start)
            opener = mark.group().strip() if mark else ""
            found.append(
                Sentence(place.start, place.end, piece.of(text), paragraph, opener, is_quoted)
            )

    unmarked = [block for block in blocks if block.of(text)[:1] not in ('"', "'", "")]
    quotations = []
    for span in merged([*unmarked, *marked]):
        words = span.of(text).strip("\"'`> ")
        start = text.index(words, span.start)
        place = view.normalised.original(start, start + len(words))
        quotations.append(Quoted(place.start, place.end, words))
    return Outline(found, quotations)


def is_wrapped(text: str) -> bool:
    """Whether its lines end at a margin, and not where the writer chose."""
    lines = map(str.strip, text.splitlines())
    openings = [following[0] for line, following in pairwise(lines) if line and following]
    return 5 * sum(map(str.islower, openings)) > len(openings)


def _with_line_breaks(view: View) -> str:
    """The normalised text, keeping the line breaks that a person typed and no wrapping made."""
    breaks, wraps = _LINE_BREAK.finditer(view.document.text), is_wrapped(view.document.text)
    typed = [found.start() for found in breaks if not wraps or _LIST_MARK.match(found[1])]
    points = view.normalised.points.copy()
    if typed and len(points):
        places = np.minimum(view.normalised.sources.searchsorted(typed), len(points) - 1)
        points[places[points[places] == ord(" ")]] = ord("\n")
    return from_code_points(points)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """A text without full stops is cut at its other pauses, so that a model can read each part."""
    if end - start > _LONGEST_CHARACTERS:
        while end - start > 1.5 * _PIECE_CHARACTERS:
            near, far = start + _PIECE_CHARACTERS // 2, start + _PIECE_CHARACTERS
            pauses = (text.rfind(pause, near, far) + len(pause) for pause in ("; ", ", ", " "))
            cut = next((pause for pause in pauses if pause > near), far)
            yield trim(text, start, cut)
            start = cut
    if start < end:
        yield Span(start, end)
