"""Did this one writer write it?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from weakref import WeakKeyDictionary

import numpy as np

from textassay.checks.authorship.corpus import LEAST_WORDS, Corpus, fingerprints
from textassay.checks.authorship.odds import Odds
from textassay.checks.evidence import rounded
from textassay.checks.scope import nothing_to_compare
from textassay.checks.selection import SHIPPED
from textassay.core.errors import UsageError
from textassay.core.report import Finding
from textassay.estimators.impostors import LEAST_IMPOSTORS, Impostors, closeness
from textassay.features.genre import are_among, genre_marks
from textassay.stats.calibration import Calibration
from textassay.stats.intervals import percent
from textassay.store.folder import StoredModel, load_model
from textassay.text.arrays import Array, unit_rows
from textassay.text.plural import counted
from textassay.text.view import View, batched_views

DEFAULT_RATE = 0.01

_LIKE_IMPOSTORS = 0.03
# One writer's shorter texts are often unlike each other.
_LEAST_WORDS_TO_DIFFER = 250
# One writer's texts seldom pass this cosine, and the Federalist's three writers usually do.
_SHARED_NICHE = 0.38


@dataclass(frozen=True, slots=True)
class Likeness:
    """Of a text to one writer. `words` is the length of the shorter side.

    `rivals` marks the impostors that counted: none by that writer, and not the text itself.
    """

    cosine: float
    closeness: float
    words: int
    rivals: Array


@dataclass(frozen=True, slots=True)
class _Writer:
    """The mean of the known texts, its cosine with each impostor, and which are someone else's."""

    row: Array
    cosines: Array
    rivals: Array


@cache
def _shipped() -> StoredModel:
    return load_model(SHIPPED / "authorship-impostors")


class Verifier:
    """Without `impostors`, it compares with a background of English texts."""

    def __init__(self, impostors: Corpus | None = None, odds: Odds | None = None) -> None:
        self._corpus, self._given_odds = impostors, odds
        if impostors and len(impostors.views) < LEAST_IMPOSTORS:
            raise UsageError(
                f"--impostors needs {LEAST_IMPOSTORS} different texts by other writers, of "
                f"{LEAST_WORDS} words or more, and has {len(impostors.views)}."
            )
        self._writers: WeakKeyDictionary[Corpus, _Writer] = WeakKeyDictionary()

    @cached_property
    def impostors(self) -> Impostors:
        if self._corpus:
            return Impostors.learn(self._corpus.views)
        return Impostors.from_fields(_shipped().parts["impostors"])

    @cached_property
    def _odds(self) -> Odds:
        parts, name = _shipped().parts, "own" if self._corpus else "background"
        calibration = Calibration(**parts[f"{name}-calibration"])
        return self._given_odds or Odds(**parts[name], calibration=calibration)

    def examine(
        self,
        views: Sequence[View],
        known: Corpus,
        rate: float | None,
        disguised: Sequence[bool] = (),
    ) -> list[Finding]:
        def foreign(view: View) -> str | None:
            return known.other_language(view) or self._foreign(view)

        marks, keys, findings = genre_marks(views), fingerprints(views), []
        at_home = are_among(marks, known.marks)
        for text, (view, likeness) in enumerate(
            zip(views, self.measure(views, known), strict=True)
        ):
            if unfit := nothing_to_compare(view, LEAST_WORDS, foreign):
                findings.append(
                    Finding("authorship", *unfit, _shipped().version, reasons=known.remarks)
                )
                continue
            is_disguised = bool(disguised) and disguised[text]
            doubt = known.repeat_of(keys[text]) or self._doubt(
                view, likeness, marks[text], is_disguised, at_home[text]
            )
            findings.append(self._finding(view, known, likeness, doubt, rate))
        return findings

    def measure(self, views: Sequence[View], known: Corpus) -> Iterator[Likeness]:
        writer, rows = self._writer(known), self.impostors.space.rows(views)
        words = sum(known.word_counts)
        each = (
            views,
            fingerprints(views),
            (rows @ writer.row).tolist(),
            rows @ self.impostors.rows.T,
        )
        for view, key, cosine, cosines in zip(*each, strict=True):
            rivals = writer.rivals & (self._fingerprints != key) if self._corpus else writer.rivals
            with_rivals = np.array([cosines[rivals], writer.cosines[rivals]])
            near = closeness(cosine, with_rivals) if with_rivals.size else 0
            yield Likeness(cosine, near, min(view.word_count, words), rivals)

    @cached_property
    def _fingerprints(self) -> Array:
        return np.array(self._corpus.fingerprints if self._corpus else ())

    def _writer(self, known: Corpus) -> _Writer:
        if known not in self._writers:
            rivals = np.ones(len(self.impostors.rows), dtype=bool)
            if self._corpus:
                rivals = np.isin(self._fingerprints, known.fingerprints, invert=True)
                rivals &= [v.document.author not in known.by_author for v in self._corpus.views]
            some = batched_views(known.views)
            total = sum(self.impostors.space.rows(own).sum(axis=0, keepdims=True) for own in some)
            (row,) = unit_rows(np.asarray(total))
            self._writers[known] = _Writer(row, self.impostors.rows @ row, rivals)
        return self._writers[known]

    def _finding(
        self, view: View, known: Corpus, likeness: Likeness, doubt: str | None, rate: float | None
    ) -> Finding:
        score = self._odds.log_ratio(likeness.closeness, likeness.words)
        ratio = math.exp(max(-20, min(20, score)))
        withheld = Finding(
            "authorship",
            "inconclusive",
            doubt or "",
            _shipped().version,
            rounded(score),
            reasons=known.remarks,
            likelihood_ratio=float(f"{ratio:.3g}"),
        )
        if doubt:
            return withheld
        threshold = self._odds.calibration.threshold(view.word_count, rate or DEFAULT_RATE)
        if threshold is None:
            return replace(
                withheld, summary="Too few pairs were measured to promise so low a rate."
            )
        writer = known.views[0].document.author
        who = writer or "the known texts' writer"
        likelier = "this writer as from another" if ratio > 1 else "another writer as from this one"
        weighed = replace(
            withheld,
            threshold=rounded(threshold.value),
            false_alarms=threshold.false_alarms,
            reasons=(
                f"Such a likeness to {counted(len(known.views), 'known text')}, beside "
                f"{likeness.rivals.sum():,} texts by others, is about "
                f"{max(ratio, 1 / ratio):,.1f} times as likely from {likelier}.",
                *known.remarks,
            ),
        )
        if score > threshold.value:
            return replace(
                weighed, outcome="found", author=writer, summary=f"The style matches that of {who}."
            )
        if score < self._odds.least and likeness.words >= _LEAST_WORDS_TO_DIFFER:
            return replace(
                weighed,
                outcome="not_found",
                summary=f"The style differs from that of {who}. So it does for about "
                f"{percent(self._odds.missed)} of writers' own texts, so this proves no "
                f"ghostwriting.",
            )
        return replace(
            weighed, summary=f"The style neither clearly matches nor differs from that of {who}."
        )

    def _foreign(self, view: View) -> str | None:
        if self._corpus:
            return self._corpus.other_language(view, "impostors")
        if view.language == "en":
            return None
        return "The shipped impostors are English. Give texts in this language with --impostors."

    def _doubt(
        self, view: View, likeness: Likeness, mark: Array, is_disguised: bool, is_at_home: bool
    ) -> str | None:
        rivals = self.impostors.marks[likeness.rivals]
        if len(rivals) < LEAST_IMPOSTORS / 2:
            return "Too few impostors remain once this writer's own texts are left out."
        if is_disguised:
            return (
                "The text reads as if its style were disguised, and comparison fails on such texts."
            )
        if not is_at_home:
            return "The text is of another genre than the known ones, which alone changes a style."
        is_verse = view.form == "verse" and not self._corpus
        if is_verse or not are_among(mark[None], rivals, _LIKE_IMPOSTORS)[0]:
            return (
                "The text is of another genre than the impostors. Give like ones with --impostors."
            )
        if not self._corpus and likeness.cosine > _SHARED_NICHE:
            return (
                "The texts are alike, but so unlike all the shipped impostors that their period or "
                "subject may explain it. Give texts of the same kind by others with --impostors."
            )
        return None
