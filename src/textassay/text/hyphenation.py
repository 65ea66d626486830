"""Tell a hyphen that only breaks a word at the margin from one that belongs to the word."""

import re
from collections.abc import Iterator
from functools import cached_property

from textassay.core.document import Span

_AT_LINE_END = re.compile(r"-(?<=[^\W\d_]-)[ \t]*\r?\n[ \t]*([^\W\d_]+)")
_LETTERS = re.compile(r"[^\W\d_]+")
_LONGEST_HEAD, _MARGIN = 40, 60
# Listing a text's words costs as much as searching it this many times.
_SEARCHES_WORTH_A_LIST = 40
# No word is one of these alone, so none can be the second half of a compound.
_ENDING = re.compile(
    r"(?:[a-z]?(?:ing|ed|ly|ies|ity|ities|ous|ously|ive|ance|ence|ical|ically|ation|ations|ated)"
    r"|[ts]ions?|tional|ments?|ness|tures?|bles?|ples?|ters?|ers?|cal|tic|ty|cy|ry|al|es)"
)
_WORDS_LIKE_ENDINGS = frozenset(
    "ring king sing wing ping bed red fed led wed fly ply city live give five dive hive dance "
    "fence nation nations ration rated dated gated house mouse ties lies dies ally try dry".split()
)
_COMPOUND_HEADS = frozenset("self well long short high low non cross half third".split())
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"


class Lexicon:
    """The spellings that a text itself uses: the only dictionary that fits every language."""

    def __init__(self, text: str) -> None:
        self._text, self._questions = text, 0

    def is_one_word(self, head: str, tail: str, typeset: bool) -> bool:
        """Typeset text breaks words freely. Typed text mostly wraps at a real hyphen."""
        if not tail[0].islower():
            return False
        head = head.lower()
        if self._has(f"{head}-{tail}"):
            return False
        if self._has(head + tail):
            return True
        if _ENDING.fullmatch(tail) and tail not in _WORDS_LIKE_ENDINGS:
            return True
        return typeset and head not in _COMPOUND_HEADS

    def _has(self, word: str) -> bool:
        self._questions += 1
        if self._questions <= _SEARCHES_WORTH_A_LIST:
            if (at := self._lower.find(word)) < 0:
                return False
            # The first and last pieces may be cut short.
            near = self._lower[max(0, at - _MARGIN) : at + len(word) + _MARGIN].split()[1:-1]
            if word in _bare(near):
                return True
        return word in self._words

    @cached_property
    def _lower(self) -> str:
        return self._text.lower()

    @cached_property
    def _words(self) -> set[str]:
        return _bare(self._lower.split())


def _bare(words: list[str]) -> set[str]:
    return {word.strip(_PUNCTUATION) for word in set(words)}


def last_word(text: str) -> str:
    backwards = _LETTERS.match(text[::-1])
    return backwards.group()[::-1] if backwards else ""


def line_end_hyphens(text: str) -> Iterator[Span]:
    """Each hyphen, with its line break, that splits a word of a plain text."""
    lexicon = Lexicon(text)
    for match in _AT_LINE_END.finditer(text):
        head = last_word(text[max(0, match.start() - _LONGEST_HEAD) : match.start()])
        if lexicon.is_one_word(head, match[1], typeset=False):
            yield Span(match.start(), match.start(1))
