"""Find sentences in normalised text, where hard wrapping is already undone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from textassay.core.document import Span

_ABBREVIATIONS = frozenset(
    """al approx capt cf ch col dept dr e.g ed eds eq eqs fig figs gen gov i.e lt messrs mr mrs
    ms mt pp prof rep rev sec sen sgt st v viz vol vs""".split()
)
_BEFORE_A_NUMBER = frozenset("no nos p art jan feb mar apr aug sep sept oct nov dec".split())
_LONGEST_ABBREVIATION = 10

# It opens with a set of characters, for which a search is ten times as fast.
_CANDIDATE = re.compile(
    r"""[.!?。।॥؟۔።\n](?:
        (?<=[.!?])(?<![.!?].)[.!?]*+["')\]]*+(?=[ \n])  # a stop before white space
      | (?<=[。।॥؟۔።])[。।॥؟۔።]*+["')\]」』]*+            # stops that mean nothing else
      | (?<=[!?])(?=[\u3040-\u9fff])                     # Chinese and Japanese leave no space
      | (?<=\n))""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[\w.]*$")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_OPENER = re.compile(r"(?:A|An|But|He|However|I|In|It|She|That|The|There|They|This|We)\b(?!\.)")


def sentences(text: str) -> list[Span]:
    """Ranges that cover everything in `text` but the white space between sentences."""
    ends = list(sentence_ends(text))
    return [Span(a + text[a].isspace() if a else 0, b) for a, b in pairwise([0, *ends])]


def sentence_ends(text: str) -> Iterator[int]:
    start = 0
    for candidate in _CANDIDATE.finditer(text):
        stop, end = candidate.span()
        if text[stop] == "\n":
            if stop > start:
                yield stop
                start = end
        elif text[end : end + 1] != " " or _ends_sentence(text, start, stop, end):
            yield end
            start = end + text[end : end + 1].isspace()
    if start < len(text):
        yield len(text)


def _ends_sentence(text: str, start: int, stop: int, end: int) -> bool:
    """`stop` to `end` is punctuation before a space."""
    following = text[end + 1 : end + 2]
    if text[stop:end] != ".":
        return not following.islower()
    word = text[max(start, stop - _LONGEST_ABBREVIATION) : stop].rpartition(" ")[2]
    if not word.isalpha():
        word = _LAST_WORD.findall(word)[0]
    if word.lower() in _ABBREVIATIONS or (word.lower() in _BEFORE_A_NUMBER and following.isdigit()):
        return False
    if _INITIALS.fullmatch(word):
        return bool(_OPENER.match(text, end + 1))
    numbers_an_item = word.isdigit() and stop - len(word) == start
    return not (numbers_an_item or (word == "etc" and following.islower()))
