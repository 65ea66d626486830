"""A text as neural models read it: one line, without Markdown, list marks or a preamble."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from textassay.text.arrays import Array
from textassay.text.view import View

_WORD = re.compile(r"""(?:\( )?\S+(?: (?:[,.;:!?)]+|n't|'(?:s|re|ve|ll|d|m))(?!\w))*""")
_DROPPED = re.compile(r"[ *#_`|>~•◦▪●‣\\]")
_LIST_MARK = re.compile(r"[-+=]*|\d{1,2}[.)]")
_LONGEST_WORD = 40


@dataclass(frozen=True, slots=True)
class Plain:
    """Words with their punctuation. `starts` are offsets into the normalised text."""

    words: list[str]
    starts: Array

    def windows(self, size: int) -> list[list[str]]:
        """Equal windows of at most `size` words."""
        total = len(self.words)
        count = -(-total // size)
        bounds = [total * index // max(1, count) for index in range(count + 1)]
        return [self.words[start:end] for start, end in pairwise(bounds)]


def plain(view: View) -> Plain:
    text = view.normalised.text
    words: list[str] = []
    starts = []
    opening = int(view.wording.starts[0]) if len(view.wording) else len(text)
    for match in _WORD.finditer(text, opening):
        word, start = _DROPPED.sub("", match.group()), match.start()
        opens = not words or words[-1][-1] in ".!?:" or text[start - 1] == "\n"
        if word and not (opens and _LIST_MARK.fullmatch(word)):
            words.append(word[:_LONGEST_WORD])
            starts.append(start)
    return Plain(words, np.array(starts, dtype=np.intp))
