"""Cyrillic and Greek letters that pass for Latin ones."""

import numpy as np

from textassay.text.arrays import Array, ranges, runs
from textassay.text.characters import LETTER, CharacterTable, kinds

# Greek letters that science writes beside Latin ones, such as alpha, are not here.
_LATIN = dict(
    zip(
        "аеорсухіјѕһԁԛԝӏАВЕКМНОРСТХУІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧϲօոսɡ",
        "aeopcyxijshdqwlABEKMHOPCTXYIJSoABEZHIKMNOPTYXconug",
        strict=True,
    )
)
_LEAST_MIXED_WORDS = 3

_as_latin = CharacterTable(lambda character: ord(_LATIN.get(character, character)))
_is_latin = CharacterTable(lambda character: character.isalpha() and character < "\u0250")


def passes_for_latin(points: Array) -> Array:
    return _as_latin(points) != points


def disguised_letters(points: Array) -> Array:
    """Where such a letter stands in a word that is otherwise Latin, in a text that is too.

    Once several words are mixed, a word made of them alone counts as well.
    """
    alike = passes_for_latin(points)
    if not alike.any():
        return np.zeros(0, dtype=np.intp)
    is_letter, latin = kinds(points) == LETTER, _is_latin(points) > 0
    other = is_letter & ~latin & ~alike
    if other.sum() > latin.sum():
        return np.zeros(0, dtype=np.intp)
    starts, ends = runs(is_letter)
    has_alike, has_latin, has_other = (
        np.logical_or.reduceat(mask, starts) for mask in (alike, latin, other)
    )
    chosen = has_alike & ~has_other
    if np.count_nonzero(chosen & has_latin) < _LEAST_MIXED_WORDS:
        chosen &= has_latin
    letters = ranges(starts[chosen], (ends - starts)[chosen])
    return letters[alike[letters]]


def unmasked(points: Array) -> Array:
    places = disguised_letters(points)
    points[places] = _as_latin(points[places])
    return points
