"""Tell running prose from the other things that a text file can hold."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from textassay.text.arrays import Array, distinct, row_numbers, sizes

# Searched for in stripped lines, each after a line feed, which it never reads past.
_CODE_LINE = re.compile(
    r"""\n(?:\#[ \t]*(?:include|define|if|endif|!)|//|/\*|\*/|</?[A-Za-z!?][^>\n]*>|@\w+|\"\"\"
         |(?:async[ \t]+)?(?:def|fn|func|function|class)[ \t]+[\w.]+[ \t]*[(:{<]
         |(?:from[ \t]+[\w.]+[ \t]+)?import[ \t]+[\w.*]+(?:$|,|;|[ \t]+as[ \t])
         |(?:if|elif|else|for|while|try|except|finally|with)\b.*:$
         |(?:return|raise|yield|assert)\b.*[()\[\]_=]
         |(?:SELECT|FROM|WHERE|JOIN|INSERT|UPDATE|CREATE|GROUP\ BY|ORDER\ BY)\ .*[a-z*]
         |(?:(?:let|var|const)[ \t]+)?[A-Za-z_][\w.\[\]]*+[ \t]*+(?:[-+*/:|]?=|<-)[ \t]*\S
         |[\w.]++\(.*[),]$
         |.*+(?:(?<=[{}(\[])|(?<=[)\]];)|(?<=[)\]]\ ;)))""",
    re.VERBOSE | re.MULTILINE,
)
_LONGEST_CODE_LINE = 199
_BLOCK_COMMENTS = {"/*": "*/", '"""': '"""'}
_CODE_SIGN = re.compile(r"[{};=(](?<!\W\()(?<!^\()")
_LIST_ITEM = re.compile(r"[-*•+#>|]|\d+[.)]")
_CLOSERS = "\"'”’)]*_"
_LONGEST_VERSE_LINE = 90
_LEAST_LINES = 4
_TEXT_BITS = 16


def repetitive(word_ids: Array, bounds: Array) -> Array:
    """Whether a few words, or a few sentences, are repeated to fill each text."""
    texts = row_numbers(bounds).view(np.uint64)
    triples: Array = word_ids[:-2] * np.uint64(9) + word_ids[1:-1] * np.uint64(3) + word_ids[2:]
    keys = triples >> np.uint64(_TEXT_BITS) | texts[:-2] << np.uint64(64 - _TEXT_BITS)
    different, _ = distinct(keys[texts[:-2] == texts[2:]])
    owners = (different >> np.uint64(64 - _TEXT_BITS)).view(np.int64)
    return sizes(owners.searchsorted(np.arange(len(bounds)))) - 1 < 0.25 * (sizes(bounds) - 2)


def is_source_code(text: str, lines: list[str], marker_share: float) -> bool:
    """Most lines look like statements or, for code on few lines, signs outnumber plain words."""
    if len(lines) >= _LEAST_LINES:
        has_comments = any(opener[-1] in text and opener in text for opener in _BLOCK_COMMENTS)
        filled = list(filter(None, _outside_comments(lines) if has_comments else lines))
        short = [line for line in filled if len(line) <= _LONGEST_CODE_LINE]
        least = max(3, 0.35 * len(filled))
        if len(short) >= least and len(_CODE_LINE.findall("\n".join(["", *short]))) >= least:
            return True
    return marker_share < 0.1 and 30 * len(_CODE_SIGN.findall(text)) > len(text)


def _outside_comments(lines: list[str]) -> Iterator[str]:
    """Skip the insides of block comments and docstrings, which read as prose."""
    closer = None
    for line in lines:
        if closer is None:
            yield line
            opened = _BLOCK_COMMENTS.get(line[:2]) or _BLOCK_COMMENTS.get(line[:3])
            closer = opened if opened and opened not in line[2:] else None
        elif closer in line:
            yield closer
            closer = None


def is_verse(lines: list[str]) -> bool:
    """Whether most of the text is in short lines that the writer broke, not a margin.

    A margin breaks a line only when the next word does not fit, and is blind to capitals and
    commas. A poet starts each line with a capital, or ends it at a pause or with room to spare.
    """
    length = sum(map(len, lines))
    if 2 * sum([len(line) for line in lines if len(line) <= _LONGEST_VERSE_LINE]) < length:
        return False
    pairs = [
        (line, following)
        for line, following in pairwise(_single_spaced(lines))
        if 0 < len(line) <= _LONGEST_VERSE_LINE and following and not _LIST_ITEM.match(following)
    ]
    in_sentence = [pair for pair in pairs if not pair[0].rstrip(_CLOSERS).endswith((".", "!", "?"))]
    if len(in_sentence) < _LEAST_LINES or len(in_sentence) < 0.2 * len(pairs):
        return False
    if 2 * sum(len(line) for line, _ in pairs) < length:
        return False
    widths = sorted(len(line) for line, _ in pairs)
    margin = widths[len(widths) * 9 // 10]
    capitals = sum(following.lstrip("\"'“‘(")[:1].istitle() for _, following in in_sentence)
    early = sum(len(a) + len(b.partition(" ")[0]) < 0.88 * margin for a, b in in_sentence)
    pauses = sum(line.endswith(tuple(",;:—")) for line, _ in in_sentence)
    breaks = len(in_sentence)
    return capitals > 0.7 * breaks or early > 0.33 * breaks or pauses > max(4, 0.45 * breaks)


def _single_spaced(lines: list[str]) -> list[str]:
    """Drop the empty lines of a text that has one after nearly every line."""
    filled = [line for line in lines if line]
    return filled if len(lines) >= 1.8 * len(filled) else lines
