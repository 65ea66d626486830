"""A text as the user gave it. Every offset in the package counts code points into it."""

import hashlib
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from textassay.core.errors import InputError

RegionKind = Literal["body", "quotation", "note", "caption", "reference", "furniture"]


@dataclass(frozen=True, slots=True)
class Span:
    """The half-open range `[start, end)` of a text."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start <= self.end:
            raise ValueError(f"A span needs 0 <= start <= end, not {self.start} and {self.end}.")

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Region(Span):
    kind: RegionKind


@dataclass(frozen=True, slots=True)
class Place:
    """From `start` on, the text is on this page (from 1), or said by this speaker at this time."""

    start: int = 0
    page: int | None = None
    speaker: str | None = None
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a document was read: a file, a member of an archive, a row (from 1) of records."""

    path: str | None = None
    member: str | None = None
    row: int | None = None

    def to_dict(self) -> dict[str, str | int | None]:
        return {"path": self.path, "member": self.member, "row": self.row}

    def describe(self) -> str:
        path = "standard input" if self.path == "-" else self.path
        return ", ".join(filter(None, [path, self.member, f"row {self.row}" if self.row else None]))


@dataclass(frozen=True)
class Document:
    """One text. Whatever no region covers is body; with no regions, examining looks for them.

    `sha256` is the hash of the file for a document that is a whole file, and otherwise of its
    text in UTF-8. `notices` say what part of the file could not be read. A record may bring the
    `sources` that it is checked against, and `known` texts by its claimed author. For training,
    no split divides a `group`, and false alarms are counted within each `source`. `annotations`
    holds a record's `spans` and `questions`, as they were given.
    """

    text: str
    id: str = "text"
    origin: Origin = Origin()
    regions: tuple[Region, ...] = ()
    author: str | None = None
    label: str | None = None
    sha256: str = ""
    places: tuple[Place, ...] = ()
    encoding: str | None = None
    tracked_changes: bool = False
    notices: tuple[str, ...] = ()
    sources: tuple[str, ...] | None = None
    known: tuple[str, ...] | None = None
    group: str | None = None
    source: str | None = None
    annotations: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"A document's text must be a str, not {type(self.text).__name__}.")
        object.__setattr__(self, "regions", tuple(self.regions))
        for region in self.regions:
            if region.end > len(self.text):
                raise ValueError(f"{self.id}: a region runs past the end of the text.")
        if not self.sha256:
            digest = hashlib.sha256(self.text.encode("utf-8", "surrogatepass"))
            object.__setattr__(self, "sha256", digest.hexdigest())

    def place(self, offset: int) -> Place:
        index = bisect_right(self.places, offset, key=lambda place: place.start)
        return self.places[index - 1] if index else Place()


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Stands in a stream for a document that could not be read, so that the others go on."""

    id: str
    origin: Origin
    error: InputError

    @property
    def text(self) -> NoReturn:
        """Raise the error: code that expects a text must not take this for an empty one."""
        raise self.error
