"""Texts as arrays of code points, and facts about characters looked up a whole text at a time."""

import codecs
import sys
import unicodedata
from collections.abc import Callable

import numpy as np

from textassay.text.arrays import Array, where

SPACE, PUNCTUATION, MARK, LETTER, DIGIT, UNSPACED = range(6)

# These scripts put no spaces between words, so each character counts as a word.
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_UTF32 = codecs.lookup("utf-32-le")


def code_points(text: str) -> Array:
    return np.frombuffer(_UTF32.encode(text, "surrogatepass")[0], dtype="<u4")


def from_code_points(points: Array) -> str:
    if points.itemsize == 1:
        return points.tobytes().decode("latin-1")
    return _UTF32.decode(points.astype("<u4").tobytes(), "surrogatepass")[0]


class CharacterTable:
    """Applies a function of one character to a whole text, calling it once per distinct one."""

    def __init__(self, describe: Callable[[str], int], dtype: type = np.uint32) -> None:
        self._describe = describe
        # One more than each answer, so that untouched memory means "not asked yet".
        self._answers: Array = np.zeros(sys.maxunicode + 1, dtype=dtype)

    def __call__(self, points: Array) -> Array:
        answers: Array = self._answers.take(points)
        if not answers.min(initial=1):
            for point in where(np.bincount(points[answers == 0])).tolist():
                self._answers[point] = self._describe(chr(point)) + 1
            answers = self._answers.take(points)
        answers -= 1
        return answers


def _kind(character: str) -> int:
    if character.isspace():
        return SPACE
    category = unicodedata.category(character)[0]
    if category == "L":
        unspaced = unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
        return UNSPACED if unspaced else LETTER
    return {"M": MARK, "N": DIGIT}.get(category, PUNCTUATION)


kinds = CharacterTable(_kind, np.uint8)

# One character for one, unlike `str.lower`, so that offsets survive.
lower_case = CharacterTable(lambda character: ord(character.lower()[0]))
