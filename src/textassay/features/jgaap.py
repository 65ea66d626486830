"""The two canonicisers of Juola's pipeline, with JGAAP's exact behaviour."""

import numpy as np

from textassay.text.arrays import Array, where
from textassay.text.characters import CharacterTable, lower_case

_WHITE, _WORD, _OTHER = range(3)


def _class(character: str) -> int:
    if character in " \t\n\v\f\r":
        return _WHITE
    return _WORD if character.isascii() and (character.isalnum() or character == "_") else _OTHER


_classes = CharacterTable(_class, np.uint8)


def unify_case(points: Array) -> Array:
    return lower_case(points)


def separate_punctuation(points: Array) -> Array:
    """Put a space between neighbours unless one is white space or both are ASCII word letters."""
    classes = _classes(points)
    touching = where(classes[:-1] * classes[1:] >= _WORD * _OTHER)
    blanks = touching + np.arange(1, len(touching) + 1)
    is_own = np.ones(len(points) + len(blanks), dtype=bool)
    is_own[blanks] = False
    separated = np.full(len(is_own), ord(" "), dtype=points.dtype)
    separated[is_own] = points
    return separated
