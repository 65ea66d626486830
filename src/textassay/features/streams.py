"""The sequences of symbols whose n-grams a model can count. A new one is a function and a row."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from textassay.text.arrays import Array, ranges, running_totals, where
from textassay.text.characters import LETTER, from_code_points
from textassay.text.tokens import Tokens, TokenSet
from textassay.text.wording import NUMBER

FUNCTION_WORDS = TokenSet(
    """a about above across after again against all almost alone along already also although always
    am among an and another any anyone anything are around as at be became because become been
    before behind being below beneath beside between beyond both but by can can't cannot could did
    didn't do does doesn't don't done down during each either else enough even ever every everyone
    everything few first for from further get go got had has have he her here hers herself him
    himself his how however i i'm if in indeed inside into is it it's its itself just last least
    less like made many may me might more most much must my myself neither never next no nobody
    none nor not nothing now of off often on once one only onto or other others our out outside
    over own perhaps rather same see seem seemed seems several she should since so some someone
    something sometimes still such than that the their them themselves then there therefore these
    they this those though through throughout thus to together too toward towards under until up
    upon us very was we well were what whatever when where whether which while who whole whom whose
    why will with within without would yet you your yourself"""
)
_ENDINGS = ("ing", "ed", "ly", "s")
_LONG_WORD = 7
_NUMBER = int(NUMBER)
_WORD = re.compile(r"\w+")


def words(tokens: Tokens) -> Array:
    return tokens.ids


def characters(tokens: Tokens) -> Array:
    """The tokens in lower case, with one space after each."""
    is_number = tokens.ids == NUMBER
    lengths = _character_lengths(tokens)
    spelled: Array = tokens.lower.take(ranges(tokens.starts, lengths), mode="clip")
    spaces = lengths.cumsum() - 1
    spelled[spaces] = ord(" ")
    spelled[spaces[is_number] - 1] = ord("0")
    return spelled


def symbols_of(stream: str, tokens: Tokens) -> tuple[Array, Array]:
    """A stream's symbols, and the bounds of each token's among them."""
    is_spelled = stream == "characters"
    bounds = (
        running_totals(_character_lengths(tokens)) if is_spelled else np.arange(len(tokens) + 1)
    )
    return STREAMS[stream](tokens), bounds


def _character_lengths(tokens: Tokens) -> Array:
    return np.where(tokens.ids == NUMBER, 1, tokens.ends - tokens.starts) + 1


def skeleton(tokens: Tokens) -> Array:
    """Function words and punctuation. Of a word with a topic, only its ending or length remains."""
    masks = (tokens.ends - tokens.starts >= _LONG_WORD).astype(np.uint64)
    for index, ending in enumerate(_ENDINGS):
        masks[ends_with(tokens, ending)] = 2 + index
    kept = ~tokens.is_word | (tokens.ids == NUMBER) | FUNCTION_WORDS.holds(tokens.ids)
    return np.where(kept, tokens.ids, masks)


def ends_with(tokens: Tokens, ending: str) -> Array:
    """Which tokens are a stem of three letters or more, then `ending`."""
    places = where(tokens.ends - tokens.starts >= len(ending) + 3)
    for back, letter in enumerate(reversed(ending), start=1):
        places = places.compress(tokens.lower.take(tokens.ends.take(places) - back) == ord(letter))
    matches = np.zeros(len(tokens), dtype=bool)
    matches[places] = True
    return matches


def spell(stream: str, tokens: Tokens) -> str:
    """What a model saw of these tokens, if any is a word: `…ing` stands for any such word."""
    if max(tokens.kinds.tolist()) < LETTER:
        return ""
    shown, starts, ends = [], tokens.starts.tolist(), tokens.ends.tolist()
    written = from_code_points(tokens.lower[starts[0] : ends[-1]])
    symbols = STREAMS[stream](tokens).tolist()
    for symbol, id, start, end in zip(symbols, tokens.ids.tolist(), starts, ends, strict=True):
        if symbol == _NUMBER:
            text = "[number]"
        elif symbol != id:
            text = ("[word]", "[long word]", *(f"…{ending}" for ending in _ENDINGS))[symbol]
        else:
            text = written[start - starts[0] : end - starts[0]]
        shown.append(text if text in ",.;:!?)" else f" {text}")
    phrase = "".join(shown).strip()
    opens_a_sentence = phrase.startswith(". ")
    return f"{phrase[2].upper()}{phrase[3:]} …" if opens_a_sentence else phrase


def distinct_phrases(phrases: Iterable[str]) -> Iterator[str]:
    """Leave out a phrase whose words stand within an earlier one, or the other way round."""
    seen: list[str] = []
    for phrase in phrases:
        own = " {} ".format(" ".join(_WORD.findall(phrase.lower())))
        if not any(own in other or other in own for other in seen):
            seen.append(own)
            yield phrase


STREAMS: dict[str, Callable[[Tokens], Array]] = {
    "words": words,
    "characters": characters,
    "skeleton": skeleton,
}
