"""What a chatbot, or a tool for evading detectors, leaves behind in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textassay.checks.evidence import located
from textassay.core.document import Document, Span
from textassay.core.report import Passage
from textassay.text.characters import code_points
from textassay.text.lookalikes import disguised_letters
from textassay.text.regions import merged, overlapping

_WHITE_BYTES = "".join(filter(str.isspace, map(chr, range(0x3001)))).encode()
_LOWER_BYTES = bytes(range(256)).lower()


def _squeezed(text: str) -> bytes:
    """In lower case and without white space, in one quick pass."""
    return text.encode("utf-8", "replace").translate(_LOWER_BYTES, _WHITE_BYTES)


@dataclass(frozen=True, eq=False)
class _Mark:
    """Whatever `pattern` matches holds one of the `cues`, in any case and spacing."""

    note: str
    cues: str
    pattern: str

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        loose = re.sub(r" (?!\])", r"\\s+", self.pattern).replace("'", "['’]")
        return re.compile(loose, re.IGNORECASE | re.MULTILINE)


_WRITE = "(?:revise|rewrite|rephrase|expand|shorten|adjust|tailor|refine|elaborate|turn|make)"
_MARKS = (
    _Mark(
        "An assistant's disclaimer.",
        "language model|ai assistant|intelligence assistant|my last|my latest|my knowledge"
        "|my training|real-time",
        r"as an? (?:ai|artificial intelligence|large|ai-based) (?:language model|assistant)"
        r"(?: \w+ by \w+)?,? (?:i|my|it is not)\b|i(?: am|'m) (?:just |only )?an? (?:ai|large) "
        r"language model"
        r"|(?:as of|up to|since|beyond) my (?:last |latest )?(?:knowledge|training)(?: data)? "
        r"(?:cut-?off|update)"
        r"|as of my last update in|i (?:don't|do not) have (?:access to )?real-time "
        r"(?:data|information|access)",
    ),
    _Mark("An assistant's disclaimer.", "as an ai,", r"\bas an ai, i\b"),
    _Mark(
        "An assistant's refusal.",
        "sorry, but i",
        r"i(?:'m| am) sorry, but i (?:can't|cannot) (?:assist|help|comply) with (?:that|this) "
        r"request",
    ),
    _Mark(
        "An assistant's opening.",
        "! here|, here",
        r"\b(?:certainly|sure|absolutely|of course)[!,] here(?: is|'s| are) (?:an?|the|your|some) "
        r"(?:[\w-]+,? ){0,4}?(?:version|introduction|abstract|essay|summary|paragraph|draft|rewrite"
        r"|revision|conclusion|outline|review|article)s?\b",
    ),
    _Mark(
        "An assistant's sign-off.",
        "like me to|this helps!",
        rf"(?:would you like|let me know if you(?:'d| would) like) me to {_WRITE} "
        rf"(?:this|it|any|on|the)\b"
        r"|i hope this helps! (?:let me know|feel free to ask) if you(?:'d)? "
        r"(?:need|have|like|would)\b",
    ),
    _Mark(
        "A chatbot's interface text.",
        "regenerate response|chatgpt said|make mistakes|copy code",
        r"(?-i:Regenerate response)|^chatgpt said:\s*$|^copy code\s*$"
        r"|(?:chatgpt|claude|gemini) can make mistakes[.,] (?:check important|consider "
        r"checking|please double|so double)",
    ),
    _Mark(
        "A chatbot's citation placeholder.",
        "oaicit|oai_cit|【|turn0|turn1|[cite|[insert",
        r"(?::?contentreference)?\[oaicite:\d+\](?:\{index=\d+\})?|\boai_citation\b|【\d+(?::\d+)?†[^】]{0,80}】"
        r"|(?:cite\W?)?turn\d+(?:search|news|view|file)\d+|\[cite_start\]|\[cite: \d[\d, ]*\]"
        r"|\[insert (?:\w+ )?(?:citation|reference|source)s?(?: here)?\]",
    ),
    _Mark(
        "A link that a chatbot tagged.",
        "utm_source",
        r"(?<=[?&])utm_source=(?:chatgpt|openai|perplexity|copilot|claude|gemini)(?:\.com|\.ai)?",
    ),
)
_CUES = {_squeezed(cue): mark for mark in _MARKS for cue in mark.cues.split("|")}
_BLOCK_CHARACTERS, _LONGEST_MARK = 8000, 500
_UNSEEN = "[\u200b-\u200d\u2060-\u2064\ufeff\u180e]"
_INVISIBLE = re.compile(f"{_UNSEEN}(?<=[A-Za-z].){_UNSEEN}*+(?=[A-Za-z])")
_LEAST_WORDS, _JOINED_CHARACTERS, _NEAR_CHARACTERS = 3, 200, 300
_SENTENCE_BREAK = re.compile(r"(?<!e\.g)[.!?]\s|\n\s*\n")
_OPEN_QUOTE = re.compile(r"""(?<![^\s(\[:])(?:["“«`][^"”»`]*|['‘](?:[^'’]|['’]\w)*)$""")
_DISCUSSES = re.compile(
    r"\b(?:phrases?|strings?|such as|tell-?tale|parameters?|placeholders?|disclaimers?|button"
    r"|markers?|the (?:words|text|label)|homoglyphs?|look-?alikes?|zero-width)\b|\be\.g\.",
    re.IGNORECASE,
)


def tool_marks(document: Document) -> list[Passage]:
    """In the body, notes, captions and references, unless quoted or discussed."""
    text = document.text
    found = [*_phrases(text), *([] if text.isascii() else _characters(text))]
    others = (
        merged(r for r in document.regions if r.kind in ("quotation", "furniture")) if found else []
    )
    return [
        located(document, span, "tool_mark", 0, note)
        for span, note in sorted(found, key=lambda pair: pair[0].start)
        if not any(
            other.start <= span.start and span.end <= other.end
            for other in overlapping(others, span)
        )
    ]


def _phrases(text: str) -> Iterator[tuple[Span, str]]:
    """A pattern is slow, so it reads only the blocks that have one of its cues."""
    reached: dict[_Mark, int] = {}
    for start in range(0, len(text), _BLOCK_CHARACTERS):
        end = start + _BLOCK_CHARACTERS
        has = _squeezed(text[start : end + _LONGEST_MARK]).__contains__
        for mark in dict.fromkeys(map(_CUES.__getitem__, filter(has, _CUES))):
            first = max(start, reached.get(mark, 0))
            for match in mark.compiled.finditer(text, first, end + _LONGEST_MARK):
                if match.start() < end and not _is_mentioned(text, match.start()):
                    reached[mark] = match.end()
                    yield Span(*match.span()), mark.note


def _is_mentioned(text: str, start: int) -> bool:
    before = text[max(0, start - _NEAR_CHARACTERS) : start]
    sentence = _SENTENCE_BREAK.split(before)[-1]
    return bool(_OPEN_QUOTE.search(before.rpartition("\n\n")[2]) or _DISCUSSES.search(sentence))


def _characters(text: str) -> Iterator[tuple[Span, str]]:
    invisible = np.array([match.start() for match in _INVISIBLE.finditer(text)], dtype=np.intp)
    for places, note in (
        (disguised_letters(code_points(text)), "Letters of another script pass for Latin ones."),
        (invisible, "Invisible characters stand inside words."),
    ):
        words = merged(_word_at(text, at) for at in places.tolist())
        words = [word for word in words if not _is_mentioned(text, word.start)]
        if len({word.of(text) for word in words}) >= _LEAST_WORDS:
            reach = merged(Span(word.start, word.end + _JOINED_CHARACTERS) for word in words)
            yield from ((Span(span.start, span.end - _JOINED_CHARACTERS), note) for span in reach)


def _word_at(text: str, at: int) -> Span:
    before, after = text[max(0, at - 40) : at + 1].split()[-1], text[at : at + 40].split()[0]
    return Span(at + 1 - len(before), at + len(after))
