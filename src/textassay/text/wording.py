"""A text's wording, without the traces of where it was typed or how it was copied.

Spacing, dashes, Markdown, list numbers and a chatbot's preamble all follow the tool or the
collection, not the writer. A model that saw them would learn the collection.
"""

import re
from collections.abc import Iterator

import numpy as np

from textassay.text.arrays import Array, sizes, where
from textassay.text.characters import DIGIT, from_code_points
from textassay.text.tokens import Tokens, TokenSet, token_ids

NUMBER = token_ids("0")[0]

_MARKUP = TokenSet("* # _ ` | > < ~ - = + \\ • · ◦ ▪ ● ‣")
_SENTENCE_ENDS = TokenSet(". ! ? :")
_FULL_STOP = token_ids(".")[0]
_OPENERS = TokenSet("sure certainly of absolutely okay here here's below below's")
_PREAMBLE_CHARACTERS = 300
_PREAMBLE = re.compile(
    r"""(?:(?:sure|certainly|of\ course|absolutely|okay)\ ?[!,.]\s*)?
        (?:(?:here|below)(?:\ is|\ are|'s)\ [^:.!?]{1,250}:)
      | (?:sure|certainly|of\ course|absolutely)!""",
    re.VERBOSE,
)


def wording(tokens: Tokens, edges: Array) -> Tokens:
    """The tokens that the writers chose, in texts between `edges`. All numbers become one token."""
    is_chosen = ~_MARKUP.holds(tokens.ids)
    for preamble in _preambles(tokens, edges):
        is_chosen[preamble] = False
    tokens = tokens[where(is_chosen)]
    numbers = where(tokens.kinds == DIGIT)
    tokens.ids[numbers] = NUMBER
    items = _item_numbers(tokens, numbers, edges)
    if not len(items):
        return tokens
    keep = np.ones(len(tokens), dtype=bool)
    keep[items] = keep[items + 1] = False
    return tokens[where(keep)]


def _preambles(tokens: Tokens, edges: Array) -> Iterator[slice]:
    bounds = tokens.bounds(edges)
    filled = where(sizes(bounds))
    for text in filled[_OPENERS.holds(tokens.ids[bounds[filled]])].tolist():
        opening = tokens.lower[edges[text] : edges[text + 1]][:_PREAMBLE_CHARACTERS]
        if preamble := _PREAMBLE.match(from_code_points(opening)):
            yield slice(bounds[text], tokens.starts.searchsorted(edges[text] + preamble.end()))


def _item_numbers(tokens: Tokens, numbers: Array, edges: Array) -> Array:
    """Short numbers with a full stop, that open a text, a paragraph or a sentence."""
    opens_a_text = np.zeros(len(tokens) + 1, dtype=bool)
    opens_a_text[tokens.bounds(edges)] = True
    is_short = tokens.ends[numbers] - tokens.starts[numbers] <= 2
    short = numbers[is_short & ~opens_a_text[numbers + 1]]
    stopped = short[tokens.ids[short + 1] == _FULL_STOP]
    opens_paragraph = opens_a_text[stopped] | (
        tokens.lower[tokens.starts[stopped] - 1] == ord("\n")
    )
    return stopped[opens_paragraph | _SENTENCE_ENDS.holds(tokens.ids[stopped - 1])]
