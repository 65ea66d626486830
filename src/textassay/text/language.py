"""Name a text's language."""

import numpy as np

from textassay.text.arrays import Array, sizes, where
from textassay.text.characters import from_code_points
from textassay.text.tokens import Tokens, TokenSet

# A quarter of English prose, and rare as words of other languages.
_MARKERS = frozenset(
    """the and of that with this it you they have from are be not which were has had his her she
    but by would their there what been or at my we can if when our your its than these who how
    about because very should some them only each such into i'm it's don't""".split()
)
ENGLISH_MARKERS = TokenSet(" ".join(_MARKERS))
_PLAINLY_ENGLISH = 0.08
_PARTS, _LEAST_PART_WORDS = 10, 50
_FOREIGN_SHARE = 0.4
_SAMPLE_CHARACTERS = 500
_SURELY = 30

_NAMES = dict(
    pair.split(":")
    for pair in """ar:Arabic bn:Bengali cs:Czech da:Danish de:German el:Greek en:English es:Spanish
    fa:Persian fi:Finnish fr:French he:Hebrew hi:Hindi hu:Hungarian id:Indonesian it:Italian
    ja:Japanese ko:Korean la:Latin nl:Dutch no:Norwegian pl:Polish pt:Portuguese ro:Romanian
    ru:Russian sv:Swedish th:Thai tr:Turkish uk:Ukrainian vi:Vietnamese zh:Chinese""".split()
)


def doubtful_parts(markers: Array, bounds: Array) -> list[Array]:
    """For each text, the ranges of its words that may be foreign; none if it is plainly English.

    `markers` are the places of the English markers among the words of all the texts.
    """
    words = sizes(bounds)[:, None]
    parts = np.maximum(1, np.minimum(words // _LEAST_PART_WORDS, _PARTS))
    cuts = np.minimum(np.arange(_PARTS + 1), parts) * words // parts
    before = markers.searchsorted(cuts + bounds[:-1, None])
    is_doubtful = before[:, 1:] - before[:, :-1] < _PLAINLY_ENGLISH * (cuts[:, 1:] - cuts[:, :-1])
    found = [cuts[:0]] * len(cuts)
    for text in where(is_doubtful.sum(axis=1) >= _FOREIGN_SHARE * parts[:, 0]).tolist():
        found[text] = np.column_stack([cuts[text, :-1], cuts[text, 1:]])[is_doubtful[text]]
    return found


def identify_language(words: Tokens, parts: Array) -> str:
    """An ISO 639 code. The identifier takes long to load, so plain English never reaches it."""
    import py3langid

    starts, ends = words.starts[parts[:, 0]], words.ends[parts[:, 1] - 1]
    samples = (words.lower[s:e][:_SAMPLE_CHARACTERS] for s, e in zip(starts, ends, strict=True))
    return str(py3langid.classify(" ".join(map(from_code_points, samples)))[0])


def is_foreign(text: str) -> bool:
    """Whether a text, however short, is surely not English. Terse notes often look it at first."""
    words = text[: _SAMPLE_CHARACTERS * 2].lower().split()
    if not words or sum(word in _MARKERS for word in words) >= _PLAINLY_ENGLISH * len(words):
        return False

    import py3langid

    likelihoods = dict(py3langid.rank(" ".join(words)))
    return max(likelihoods.values()) - likelihoods["en"] > _SURELY + len(words)


def language_name(code: str | None) -> str:
    return _NAMES.get(code or "", f"the language with the code “{code}”")
