"""Build a document from blocks of text, each of a kind."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, cast

from textassay.core.document import Document, Place, Region, RegionKind
from textassay.io.limits import MOST_CHARACTERS, too_long
from textassay.text.prose import without_ligatures

Kind: TypeAlias = RegionKind | Literal["indented", "code", "table"]

# People also indent a whole essay, or lay it out in a table. Only a minority is set aside.
_IF_MINOR: dict[Kind, RegionKind] = {
    "indented": "quotation",
    "code": "furniture",
    "table": "caption",
}
# These interrupt a paragraph, which goes on after them. They follow the rest of the text.
_ASIDES = ("note", "caption", "furniture")
_LEAST_PROSE_WORDS = 20
_EMPTY_LINES = re.compile(r"\n{3,}")


@dataclass(slots=True)
class Block:
    """A paragraph. The `start` of each place counts into its own text."""

    kind: Kind
    text: str
    places: list[Place] = field(default_factory=list)


class Flow:
    """Collects text as a reader meets it, with kinds that nest."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.tracked_changes = False
        self._open: list[tuple[Kind, list[str]]] = [("body", [])]
        self.write = self._open[-1][1].append

    def end_block(self) -> None:
        kind, pieces = self._open[-1]
        if pieces:
            text = "".join(pieces).strip()
            pieces.clear()
            # Of all white space, only the blank is printable.
            if not text.isprintable() or "  " in text:
                text = "\n".join([" ".join(line.split()) for line in text.split("\n")])
                text = _EMPTY_LINES.sub("\n\n", text) if "\n\n\n" in text else text
            if text:
                self.blocks.append(Block(kind, without_ligatures(text)))

    def enter(self, kind: Kind) -> None:
        outer = self._open[-1][0]
        if kind not in _ASIDES:
            self.end_block()
        # A table in a note is part of the note, but a note in a quotation is a note.
        keeps_outer = outer == "furniture" or (
            kind not in _ASIDES and outer not in ("body", "table", "indented")
        )
        self._open.append((outer if keeps_outer or kind == "body" else kind, []))
        self.write = self._open[-1][1].append

    def leave(self) -> None:
        self.end_block()
        if len(self._open) > 1:
            self._open.pop()
        self.write = self._open[-1][1].append

    def document(self, **facts: Any) -> Document:
        while len(self._open) > 1:
            self.leave()
        self.end_block()
        return compose(self.blocks, tracked_changes=self.tracked_changes, **facts)


def compose(blocks: Iterable[Block], **facts: Any) -> Document:
    """Join blocks with empty lines: first the running text, then the asides."""
    regions: list[list[Any]] = []
    pieces, places, position = [], [], 0
    for block in sorted(_settled(list(blocks)), key=lambda block: block.kind in _ASIDES):
        kind = cast(RegionKind, block.kind)
        if regions and regions[-1][2] == kind and kind not in _ASIDES:
            regions[-1][1] = position + len(block.text)
        else:
            regions.append([position, position + len(block.text), kind])
        places += [Place(position + p.start, p.page, p.speaker, p.seconds) for p in block.places]
        pieces.append(block.text)
        position += len(block.text) + 2
    if position > MOST_CHARACTERS + 2:
        raise too_long()
    return Document(
        "\n\n".join(pieces),
        regions=tuple(Region(*region) for region in regions),
        places=tuple(places),
        **facts,
    )


def _settled(blocks: list[Block]) -> list[Block]:
    sizes: Counter[Kind] = Counter()
    for block in blocks:
        if block.kind == "table" and block.text.count(" ") >= _LEAST_PROSE_WORDS:
            block.kind = "body"
        sizes[block.kind] += len(block.text)
    for block in blocks:
        if minor := _IF_MINOR.get(block.kind):
            # A paper's tables of figures can outweigh its prose.
            most = sizes["body"] * (10 if block.kind == "table" else 1)
            block.kind = minor if sizes[block.kind] <= most else "body"
    return blocks
