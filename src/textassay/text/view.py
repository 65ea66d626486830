"""Everything that the checks read from a document, each part computed once and shared."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, TypeVar

import numpy as np

from textassay.core.batching import batched
from textassay.core.document import Document, RegionKind, Span
from textassay.text.arrays import Array
from textassay.text.batch import Batch
from textassay.text.characters import from_code_points
from textassay.text.form import is_source_code, is_verse
from textassay.text.language import identify_language
from textassay.text.normalise import Normalised
from textassay.text.regions import merged, overlapping, text_outside
from textassay.text.sentences import sentence_ends
from textassay.text.tokens import Tokens

T = TypeVar("T")

Form = Literal["prose", "empty", "repetition", "code", "foreign", "verse", "list"]

BODY: tuple[RegionKind, ...] = ("body",)
BODY_AND_QUOTATIONS: tuple[RegionKind, ...] = ("body", "quotation")

_LEAST_MARKER_SHARE = 0.04
_LEAST_WORDS_TO_TELL = 20
_NEAR_CHARACTERS, _CONTEXT_CHARACTERS = 300, 20


class View:
    """Some regions of a document, by default its body. Offsets are into `normalised`."""

    def __init__(self, document: Document | str, kinds: Collection[RegionKind] = BODY) -> None:
        self.document = Document(document) if isinstance(document, str) else document
        self.kinds = kinds
        self._skipped = merged([r for r in self.document.regions if r.kind not in kinds])
        # A batch that holds this text, and the text's number in it.
        self._home: tuple[Batch, int] | None = None

    @property
    def home(self) -> tuple[Batch, int]:
        self._home = self._home or (Batch([self.document.text], [self._skipped]), 0)
        return self._home

    @property
    def raw(self) -> str:
        """The body as it was typed."""
        return text_outside(self.document.text, self._skipped)

    @cached_property
    def normalised(self) -> Normalised:
        batch, number = self.home
        return batch.normalised[number]

    @cached_property
    def tokens(self) -> Tokens:
        batch, number = self.home
        return batch.part(batch.tokens, number)

    @cached_property
    def words(self) -> Tokens:
        batch, number = self.home
        return batch.part(batch.words, number)

    @cached_property
    def wording(self) -> Tokens:
        batch, number = self.home
        return batch.part(batch.wording, number)

    @property
    def word_count(self) -> int:
        batch, number = self.home
        return batch.word_counts[number]

    @cached_property
    def sentence_ends(self) -> Array:
        return np.fromiter(sentence_ends(self.normalised.text), dtype=np.intp)

    @cached_property
    def language(self) -> str | None:
        """An ISO 639 code, or None without words. Text that is 40% foreign is not English."""
        batch, number = self.home
        if len(parts := batch.doubtful_parts[number]):
            return identify_language(self.words, parts)
        return "en" if self.word_count else None

    @cached_property
    def form(self) -> Form:
        """What kind of text this is. `prose` means English prose, or too little to tell."""
        (batch, number), words, raw = self.home, self.word_count, self.raw
        if words < _LEAST_WORDS_TO_TELL:
            return "prose" if words else "empty"
        if batch.repetitive[number]:
            return "repetition"
        lines = list(map(str.strip, raw.splitlines()))
        marker_share = batch.marker_counts[number] / words
        if is_source_code(raw, lines, marker_share):
            return "code"
        if self.language != "en":
            return "foreign"
        if is_verse(lines):
            return "verse"
        return "list" if marker_share < _LEAST_MARKER_SHARE else "prose"

    def original(self, start: int, end: int) -> list[Span]:
        """A normalised range as the document's own characters, split around what is not body."""
        whole = self.normalised.original(start, end)
        pieces, position = [], whole.start
        for span in overlapping(self._skipped, whole):
            pieces.append((position, span.start))
            position = span.end
        pieces.append((position, whole.end))
        trimmed = (trim(self.document.text, *piece) for piece in pieces if piece[0] < piece[1])
        return [span for span in trimmed if span.end > span.start]

    def nearest_sentences(self, start: int, end: int, widen: bool = False) -> tuple[int, int]:
        """Move each end of a normalised range to the nearest edge of a sentence, if one is near.

        With `widen`, an end moves only outwards.
        """
        (starts, _), (_, ends) = self._sentences_near(start), self._sentences_near(end)
        if widen:
            starts, ends = [s for s in starts if s <= start], [e for e in ends if e >= end]
        moved = _nearest(starts, start), _nearest(ends, end)
        return moved if moved[0] < moved[1] else (start, end)

    def _sentences_near(self, position: int) -> tuple[list[int], list[int]]:
        """Where they start and end, up to the first past a place. The rest need not be read."""
        first = max(0, position - _NEAR_CHARACTERS - _CONTEXT_CHARACTERS)
        last = position + _NEAR_CHARACTERS + _CONTEXT_CHARACTERS
        text = from_code_points(self.normalised.points[first:last])
        starts, ends = [first], []
        for end in sentence_ends(text):
            ends.append(first + end)
            if end < len(text):
                starts.append(first + end + text[end].isspace())
            if first + end >= position:
                break
        return starts, ends


def batched_views(views: Iterable[View]) -> Iterator[list[View]]:
    """The views in order, as many at a time as make one batch."""
    return batched(views, lambda view: len(view.document.text))


def gather(views: Sequence[View]) -> None:
    """Put in new batches the views that have none, or that are a small part of theirs."""
    present = Counter(view._home[0] for view in views if view._home)
    strays = [v for v in views if not v._home or 2 * present[v._home[0]] < len(v._home[0])]
    for own in batched_views(strays):
        batch = Batch([view.document.text for view in own], [view._skipped for view in own])
        for number, view in enumerate(own):
            view._home = batch, number


def release(views: Iterable[View]) -> None:
    """Free the arrays of views that will hardly be read again. They are remade if they are."""
    for view in views:
        view._home = None
        for name in ("normalised", "tokens", "words", "wording"):
            vars(view).pop(name, None)


def by_batch(views: Sequence[View], compute: Callable[[Batch], Sequence[T]]) -> list[T]:
    """A result for each view, from a function that gives one for each text of a batch."""
    gather(views)
    homes = [view.home for view in views]
    results = {batch: compute(batch) for batch in dict.fromkeys(batch for batch, _ in homes)}
    return [results[batch][number] for batch, number in homes]


def trim(text: str, start: int, end: int) -> Span:
    """The range without the white space at its ends."""
    piece = text[start:end]
    start = end - len(piece.lstrip())
    return Span(start, start + len(piece.strip()))


def _nearest(edges: Iterable[int], position: int) -> int:
    edge = min(edges, key=lambda edge: abs(edge - position), default=position)
    return edge if abs(edge - position) <= _NEAR_CHARACTERS else position
