"""What the checks found. `Report.to_dict` is the stable form that `--format jsonl` prints."""

from dataclasses import dataclass, field
from typing import Any, Literal

from textassay.core.document import Document, Origin, Span, Unreadable
from textassay.core.errors import InputError

SCHEMA = 1

_SIMPLE = frozenset((str, int, float))

Outcome = Literal["found", "not_found", "inconclusive", "not_applicable"]
Stance = Literal["supports", "contradicts", "nearest"]
DifferenceKind = Literal["number", "date", "name", "negation", "wording"]


@dataclass(frozen=True, slots=True)
class Evidence(Span):
    """A range of the full text of the source whose id is `source`."""

    source: str
    origin: Origin
    stance: Stance
    text: str
    page: int | None = None
    speaker: str | None = None
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class Difference:
    """The words on each side. Where one side has none, both include their neighbours."""

    kind: DifferenceKind
    statement: str
    source: str


@dataclass(frozen=True, slots=True)
class Quotation(Span):
    status: Literal["exact", "altered", "another_speaker", "absent"]
    evidence: Evidence | None = None
    differences: tuple[Difference, ...] = ()


@dataclass(frozen=True, slots=True)
class Passage(Span):
    """`page`, or `speaker` and `seconds`, say where it starts in a document that has them.

    `evidence` and `differences` belong to a statement that was checked against sources.
    """

    label: str
    score: float
    page: int | None = None
    speaker: str | None = None
    seconds: float | None = None
    note: str | None = None
    evidence: tuple[Evidence, ...] | None = None
    differences: tuple[Difference, ...] | None = None


@dataclass(frozen=True, slots=True)
class FalseAlarms:
    """The share of innocent texts that the threshold flags, with its 95% interval."""

    rate: float
    interval: tuple[float, float]
    population: str


@dataclass(frozen=True, slots=True)
class ModelVersion:
    name: str
    version: str


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A training text near the document."""

    id: str
    label: str
    distance: float


@dataclass(frozen=True, slots=True)
class Candidate:
    author: str
    score: float


@dataclass(frozen=True)
class Finding:
    """One check's answer. The fields after `reasons` belong to one check or method each."""

    check: str
    outcome: Outcome
    summary: str
    model: ModelVersion
    score: float | None = None
    threshold: float | None = None
    false_alarms: FalseAlarms | None = None
    passages: tuple[Passage, ...] = ()
    reasons: tuple[str, ...] = ()
    generator: str | None = None
    share: float | None = None
    significance: float | None = None
    neighbours: tuple[Neighbour, ...] = ()
    quotations: tuple[Quotation, ...] | None = None
    author: str | None = None
    # The authors, best first, and their scores: a tenth of the cost of `candidates`.
    ranking: tuple[tuple[str, ...], tuple[float, ...]] = (), ()
    likelihood_ratio: float | None = None
    # Where each stretch starts, and its score. For drawing, so it is no part of the JSON.
    profile: tuple[tuple[int, float], ...] = field(default=(), compare=False, repr=False)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return tuple(map(Candidate, *self.ranking))

    @property
    def marks(self) -> tuple[Passage, ...]:
        return tuple(passage for passage in self.passages if passage.label == "tool_mark")

    def to_dict(self) -> dict[str, Any]:
        particular = {
            "generator": self.generator,
            "share": self.share,
            "significance": self.significance,
            "neighbours": _plain(self.neighbours) or None,
            "quotations": _plain(self.quotations),
            "likelihood_ratio": self.likelihood_ratio,
        }
        candidates = [
            {"author": author, "score": score} for author, score in zip(*self.ranking, strict=True)
        ]
        named = {"author": self.author, "candidates": candidates}
        return {
            "check": self.check,
            "outcome": self.outcome,
            "score": self.score,
            "threshold": self.threshold,
            "summary": self.summary,
            "false_alarms": _plain(self.false_alarms),
            "passages": _plain(self.passages),
            "reasons": list(self.reasons),
            "model": _plain(self.model),
            **_present(particular),
            **(named if self.check == "authorship" else {}),
        }


@dataclass(frozen=True, slots=True)
class Report:
    """The findings on one document, or the error that kept it from being examined."""

    document: Document | Unreadable = field(repr=False)
    words: int | None = None
    language: str | None = None
    findings: tuple[Finding, ...] = ()

    @property
    def error(self) -> InputError | None:
        return self.document.error if isinstance(self.document, Unreadable) else None

    @property
    def notices(self) -> tuple[str, ...]:
        return self.document.notices if isinstance(self.document, Document) else ()

    def finding(self, check: str) -> Finding:
        for finding in self.findings:
            if finding.check == check:
                return finding
        raise KeyError(f"The report on {self.document.id} has no {check!r} finding.")

    def to_dict(self) -> dict[str, Any]:
        document, error = self.document, self.error
        return {
            "schema": SCHEMA,
            "document": {
                "id": document.id,
                "origin": document.origin.to_dict(),
                "sha256": document.sha256 if isinstance(document, Document) else None,
                "words": self.words,
                "language": self.language,
                **({"notices": list(self.notices)} if self.notices else {}),
            },
            "findings": [finding.to_dict() for finding in self.findings],
            "error": error and {"code": error.code, "message": error.message},
        }


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _plain(value: Any) -> Any:
    """`dataclasses.asdict` without empty fields, or the deep copy that would dominate output."""
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Origin):
        return value.to_dict()
    if (names := getattr(value, "__dataclass_fields__", None)) is None:
        return value
    return {name: _plain(part) for name in names if (part := getattr(value, name)) is not None}
