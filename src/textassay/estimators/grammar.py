"""What the texts of any random grammar share, with no sample of that grammar.

A grammar uses its sentence frames again with other words in the slots. So does a person who
writes at length on one thing, but then each sentence takes up words of the last, and words recur.
"""

import math
from dataclasses import dataclass

import numpy as np

from textassay.features.ngrams import ngram_keys, previous_uses
from textassay.features.streams import FUNCTION_WORDS
from textassay.text.arrays import Array
from textassay.text.tokens import Tokens, TokenSet
from textassay.text.view import View

LEAST_WORDS = 700

_FRAME_LENGTH, _FRAME_GAPS = 8, (20, 600)
_LEAST_FRAMES = 0.015
_STEM_LETTERS, _RECENT_WORDS = 5, 500
_STOPS = TokenSet(". ! ?")


@dataclass(frozen=True, slots=True)
class GrammarSigns:
    """Shares of the frames that return with other fillers, and of the topic words that recur.

    `carry` is the topic words that a sentence takes from the last, each weighted by its rarity.
    """

    frames: float
    recurrence: float
    carry: float

    @property
    def score(self) -> float:
        return math.log((self.frames + 0.003) / (self.carry + 0.02) / (self.recurrence + 0.01))


def grammar_signs(view: View, words: Tokens) -> GrammarSigns | None:
    """None for a text that is too short, or whose frames hardly return."""
    if len(words) < LEAST_WORDS:
        return None
    is_function = FUNCTION_WORDS.holds(words.ids)
    frames = _returning_frames(words.ids, is_function)
    if frames < _LEAST_FRAMES:
        return None
    stops = view.tokens.starts[_STOPS.holds(view.tokens.ids)]
    sentence = np.diff(stops.searchsorted(words.starts), prepend=-1).astype(bool).cumsum()
    places = np.flatnonzero(~is_function & (words.ends - words.starts > 2))
    stems = _stems(words[places])
    order = stems.argsort(kind="stable")
    places, is_repeat = places[order], np.diff(stems[order]) == 0
    kind = np.append(0, (~is_repeat).cumsum())
    rarity = np.bincount(kind)[kind[1:]] ** -0.5
    return GrammarSigns(
        frames,
        np.count_nonzero(is_repeat & (np.diff(places) <= _RECENT_WORDS)) / max(1, len(places)),
        float(rarity[is_repeat & (np.diff(sentence[places]) == 1)].sum() / sentence[-1]),
    )


def _returning_frames(ids: Array, is_function: Array) -> float:
    """A frame is function words, with one slot for each run of other words."""
    places = np.flatnonzero(is_function | np.append(True, is_function[:-1]))
    ((_, frames),) = ngram_keys(np.where(is_function, ids, 0)[places], [_FRAME_LENGTH])
    running = ids.cumsum()[places]
    fillers = running[_FRAME_LENGTH - 1 :] - running[: len(frames)]
    previous, (near, far) = previous_uses(frames), _FRAME_GAPS
    gaps = np.arange(len(frames)) - previous
    returns = (previous >= 0) & (gaps > near) & (gaps < far) & (fillers[previous] != fillers)
    return int(np.count_nonzero(returns)) / (len(places) - min(far / 2, len(places) / 2))


def _stems(words: Tokens) -> Array:
    letters = np.minimum(words.starts[:, None] + np.arange(_STEM_LETTERS), words.ends[:, None] - 1)
    return words.lower[letters].astype(np.int64) @ (1 << 12 * np.arange(_STEM_LETTERS))
