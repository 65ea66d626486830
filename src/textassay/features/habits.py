"""Habits of sentence building: measures of style that no topic word enters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textassay.features.streams import ends_with
from textassay.features.windows import Windows
from textassay.text.arrays import Array, reduce_rows, row_counts, sizes, where
from textassay.text.tokens import TokenSet

_STOP = TokenSet(". ! ? \" ' )")
_FULL_STOP, _QUOTE = TokenSet("."), TokenSet('"')
_LIKE, _ARTICLE = TokenSet("like"), TokenSet("a an the some")
_AS, _IF = TokenSet("as"), TokenSet("if though")
_CLAUSE_SIGN = TokenSet(
    """am is are was were be has have had do does did will would can could may might must should
    shall i he she we they you it i'm i've i'd i'll it's that's there's he's she's we're they're
    you're don't doesn't didn't can't isn't wasn't won't couldn't"""
)


class _Sentences:
    """The tokens of some windows, grouped into sentences. A measure has a value for each window."""

    def __init__(self, windows: Windows) -> None:
        self.tokens, self._bounds, following = (
            windows.tokens,
            windows.bounds,
            windows.after_sentences,
        )
        opens = np.zeros(len(self.tokens) + 1, dtype=bool)
        # A paragraph break alone does not count: it depends on the file's format.
        opens[following[_STOP.holds(self.tokens.ids[following - 1])]] = True
        opens[self._bounds] = True
        self._edges = where(opens)
        self._of_windows = self._edges.searchsorted(self._bounds)
        self.lengths = np.maximum(1, self.count(self.tokens.is_word))
        self._words = np.maximum(1, reduce_rows(np.add, self.lengths, self._of_windows))
        self._sentences = sizes(self._of_windows)

    def count(self, marked: Array) -> Array:
        """For each sentence."""
        return row_counts(marked, self._edges)

    def per_100_words(self, marked: Array) -> Array:
        return 100 * row_counts(marked, self._bounds) / self._words

    def mean(self, values: Array) -> Array:
        return reduce_rows(np.add, values, self._of_windows) / np.maximum(1, self._sentences)

    def deviation(self, values: Array) -> Array:
        return np.sqrt(self.mean((values - self.mean(values).repeat(self._sentences)) ** 2))

    @cached_property
    def statements(self) -> Array:
        """Sentences that end in a full stop and quote nobody."""
        lasts = self._edges[1:] - 1
        unquoted: Array = self.count(_QUOTE.holds(self.tokens.ids)) == 0
        return np.logical_and(unquoted, _FULL_STOP.holds(self.tokens.ids[lasts]))

    @cached_property
    def fragments(self) -> Array:
        signs = _CLAUSE_SIGN.holds(self.tokens.ids) | ends_with(self.tokens, "ed")
        return np.logical_and(self.statements, self.count(signs) == 0)

    @cached_property
    def similes(self) -> Array:
        first, second = self.tokens.ids[:-1], self.tokens.ids[1:]
        like_a, as_if = (
            _LIKE.holds(first) & _ARTICLE.holds(second),
            _AS.holds(first) & _IF.holds(second),
        )
        found = np.append(like_a | as_if, False)
        found[self._bounds[1:] - 1] = False
        return found


@dataclass(frozen=True, slots=True)
class Habit:
    """`unit` completes a number in a sentence, as in "4.2 commas per 100 words"."""

    unit: str
    measure: Callable[[_Sentences], Array]


def _rate(name: str, members: str) -> Habit:
    listed = TokenSet(members)
    return Habit(f"{name} per 100 words", lambda s: s.per_100_words(listed.holds(s.tokens.ids)))


def _share(name: str, which: Callable[[_Sentences], Array]) -> Habit:
    return Habit(f"{name} per 100 sentences", lambda s: 100 * s.mean(which(s)))


HABITS = {
    "length": Habit("words in a typical sentence", lambda s: np.exp(s.mean(np.log(s.lengths)))),
    "variety": Habit("for variety of sentence length", lambda s: s.deviation(np.log(s.lengths))),
    "statements": _share("plain statements", lambda s: s.statements),
    "short": _share("statements of six words or fewer", lambda s: s.statements & (s.lengths <= 6)),
    "fragments": _share("fragments with no clear verb", lambda s: s.fragments),
    "similes": Habit("similes per 100 words", lambda s: s.per_100_words(s.similes)),
    "participles": Habit(
        "words in -ing per 100 words", lambda s: s.per_100_words(ends_with(s.tokens, "ing"))
    ),
    "commas": _rate("commas", ","),
    "quotes": _rate("quotation marks", '"'),
    "exclamations": _rate("question and exclamation marks", "! ?"),
    "asides": _rate("colons, semicolons and brackets", "; : ("),
    "and": _rate("uses of “and”", "and"),
    "the": _rate("uses of “the”", "the"),
    "reasoning": _rate("linking words such as “because”", "because if although since so but which"),
    "modals": _rate("modal verbs", "can should will may might must"),
    "direction": _rate(
        "prepositions such as “through”",
        "in on into through over across from against upon down out around under",
    ),
}


def measure_habits(windows: Windows, names: Sequence[str]) -> Array:
    """One row for each window and one column for each of the named habits."""
    values = np.zeros((len(windows.bounds) - 1, len(names)))
    if names and len(windows.tokens):
        sentences = _Sentences(windows)
        values[:] = np.array([HABITS[name].measure(sentences) for name in names]).T
    return values * (sizes(windows.bounds) > 0)[:, None]
