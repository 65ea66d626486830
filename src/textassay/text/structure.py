"""Find what is not the writer's own prose, from the characters alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from textassay.core.document import Document, Region
from textassay.text.bibliography import find_bibliographies
from textassay.text.regions import partition

# The length at which style guides turn a quotation into a block.
_BLOCK_WORDS, _LEAST_QUOTED_CHARACTERS = 40, 150

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
    r"(?:\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from) (?:[^\n]*\S[^\n]*\n){1,6})?"
)
_GUTENBERG_END = re.compile(r"(?:\*\*\* ?END OF TH(?:E|IS)|End of(?: the)?) (?i:Project Gutenberg)")
_MARKED_LINES = re.compile(r"^ {0,3}>[^\n]*(?:\n {0,3}>[^\n]*)*", re.MULTILINE)
_REPLY_LEAD = re.compile(
    r"^(?:On|Am|Le|El) [^\n]*(?:\n[^\n]*)?(?:wrote|schrieb.*|écrit ?|escribió):\s*\Z", re.M
)
_EARLIER_MESSAGE = re.compile(r"-----+ ?(?:Original Message|Forwarded message) ?--")
_INDENT = re.compile(r"\n(?:  |\t)")
_INDENTED = re.compile(
    r"\n[ \t\r]*\n((?:(?: {2}|\t)[^\n]*?\S[^\n]*(?:\n|\Z))++)(?=[ \t\r]*(?:\n|\Z))"
)
_QUOTED = re.compile(r'["“][^"“”]++(?<=\S)["”](?:\s?\([^()]{1,80}\))?\.?')
_EMPTY_LINE = re.compile(r"\n[ \t\r]*\n")
_CAPTION = re.compile(r"\n[ \t\r]*\n((?:Fig(?:ure|\.)|Table) ?\d+(?:\.\d+)?[:.]\s+[A-Z])")
_LONGEST_CAPTION = 400
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s")


def with_structure(document: Document) -> Document:
    return replace(document, regions=structure(document.text, document.regions))


def structure(whole: str, given: Sequence[Region] = ()) -> tuple[Region, ...]:
    """Set aside references, block quotations, quoted replies and Project Gutenberg's wrapping."""
    in_flow = [r.end for r in given if r.kind in ("body", "quotation", "reference")]
    text = whole[: max(in_flow)] if in_flow else whole
    known = [region for region in given if region.kind == "reference"]
    references = [Region(s.start, s.end, "reference") for s in find_bibliographies(text, known)]
    quoted = (*_replies(text), *_indented(text), *_long_quotes(text))
    found = [*_gutenberg(text), *references, *_captions(text), *quoted]
    if whole and not (given or found):
        return (Region(0, len(whole), "body"),)
    return partition(len(whole), given, found)


def _gutenberg(text: str) -> Iterator[Region]:
    if "GUTENBERG" in text:
        if start := _GUTENBERG_START.search(text):
            yield Region(0, start.end(), "furniture")
        if end := _GUTENBERG_END.search(text, start.end() if start else 0):
            yield Region(end.start(), len(text), "furniture")


def _replies(text: str) -> Iterator[Region]:
    """Lines marked with `>` are a quotation or, after "On Monday, Ann wrote:", an old message."""
    if "-----" in text and (earlier := _EARLIER_MESSAGE.search(text)):
        yield Region(earlier.start(), len(text), "furniture")
    in_reply = False
    for marked in _MARKED_LINES.finditer(text) if ">" in text else ():
        # A lone line may be a formula, wrapped just before its "greater than".
        before = text[max(0, marked.start() - 80) : marked.start()]
        if "\n" not in marked.group() and not _ends_a_sentence(before):
            continue
        lead = _REPLY_LEAD.search(text, max(0, marked.start() - 300), marked.start())
        in_reply = in_reply or bool(lead)
        yield Region(
            (lead or marked).start(), marked.end(), "furniture" if in_reply else "quotation"
        )


def _captions(text: str) -> Iterator[Region]:
    for label in _CAPTION.finditer(text):
        if end := _EMPTY_LINE.search(text, label.end(), label.end() + _LONGEST_CAPTION):
            yield Region(label.start(1), end.start(), "caption")


def _indented(text: str) -> list[Region]:
    """Paragraphs set in from the margin, in a text that mostly is not.

    One long line could as well be a paragraph's first-line indent, so it must follow a colon.
    """
    if not _INDENT.search(text):
        return []
    blocks = [block for block in _INDENTED.finditer(text) if not _LIST_ITEM.match(block[1])]
    if 2 * sum(len(block[1]) for block in blocks) > len(text):
        return []
    return [
        Region(*block.span(1), "quotation")
        for block in blocks
        if "\n" in block[1].strip()
        or text[max(0, block.start() - 4) : block.start()].rstrip()[-1:] == ":"
    ]


def _long_quotes(text: str) -> list[Region]:
    """Whole sentences in quotation marks. A text that is all in them was only pasted so."""
    if '"' not in text and "“" not in text:
        return []
    regions, start = [], -1
    # Splitting finds the few long stretches ten times as fast as a pattern's search would.
    for between in text.replace("“", '"').replace("”", '"').split('"'):
        if (
            len(between) >= _LEAST_QUOTED_CHARACTERS
            and start >= 0
            and not between[0].isspace()
            and _ends_a_sentence(text[max(0, start - 80) : start])
            and (quote := _QUOTED.match(text, start))
            and len(between.split()) >= _BLOCK_WORDS
            and not _EMPTY_LINE.search(between)
        ):
            regions.append(Region(*quote.span(), "quotation"))
        start += len(between) + 1
    quoted = sum(region.end - region.start for region in regions)
    return regions if quoted < 0.9 * len(text) else []


def _ends_a_sentence(before: str) -> bool:
    words = before.rstrip()
    gap = before[len(words) :]
    return not words or gap.count("\n") > 1 or (bool(gap) and words[-1] in '.:!?"”)')
