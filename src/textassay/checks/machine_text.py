"""Did a language model write this text, and which sentences?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from textassay.checks.detector import Detector
from textassay.checks.evidence import even_edges, passages, quoted
from textassay.checks.marks import tool_marks
from textassay.core.report import Finding
from textassay.estimators.trace import FULL_WEIGHT_TOKENS, Trace
from textassay.estimators.wording import WordingClassifier
from textassay.features.streams import distinct_phrases
from textassay.stats.intervals import percent
from textassay.text.arrays import Array, distinct, runs
from textassay.text.plural import counted
from textassay.text.view import View

_PHRASES_SHOWN = 8
_NEARLY_ALL = 0.9
_PROFILE_TOKENS, _PROFILE_REACH = 20, 40


@dataclass(frozen=True, slots=True)
class Traced:
    """Any long text has some stretch that scores high, so a stretch carries a handicap."""

    trace: Trace
    handicap: float

    @property
    def score(self) -> float:
        return max(self.trace.whole, self.trace.strongest[0] - self.handicap)


class MachineWording(Detector[WordingClassifier, Traced]):
    """The setting `handicap` is a stretch's handicap, and its rise as the length doubles."""

    check = "machine_text"
    method = "ngrams"
    estimator_type = WordingClassifier

    def measure(self, views: Sequence[View]) -> list[Traced]:
        setting = self.settings["handicap"]
        return [Traced(t, handicap(setting, t.tokens)) for t in self.estimator.traces(views)]

    def explain(
        self, verdict: Finding, view: View, measurement: Traced, threshold: float
    ) -> Finding:
        if verdict.outcome == "not_found":
            return replace(
                verdict,
                summary="The wording is within the range of human writing, which does not prove "
                "that a person wrote it.",
            )
        trace, tokens = measurement.trace, view.wording
        bounds, scores = sentence_scores(view, trace)
        firsts, lasts = _machine_runs(trace, bounds, scores, threshold, measurement.handicap)
        within = np.zeros(len(tokens), dtype=bool)
        for first, last in zip(firsts, lasts, strict=True):
            within[first:last] = True
        share = float(within.mean())
        stretches = zip(
            tokens.starts[firsts], tokens.ends[lasts - 1], trace.scores(firsts, lasts), strict=True
        )
        extent = (
            "this text"
            if share > _NEARLY_ALL
            else f"about {percent(round(share, 2) or share)} of this text"
        )
        return replace(
            verdict,
            summary=f"The wording of {extent} is much more typical of a language model than of a "
            "person, which says nothing of whether it is true.",
            passages=passages(view, "machine", stretches),
            share=round(share, 4),
            reasons=tuple(
                self._reasons(view, within & trace.counted, trace.sums(firsts, lasts).sum(axis=0))
            ),
        )

    def profile(self, view: View, measurement: Traced) -> tuple[Array, Array]:
        trace = measurement.trace
        edges = even_edges(trace.tokens, _PROFILE_TOKENS)
        around = (
            np.maximum(edges[:-1] - _PROFILE_REACH, 0),
            np.minimum(edges[1:] + _PROFILE_REACH, trace.tokens),
        )
        return view.wording.starts[edges[:-1]], trace.scores(*around)

    def annotate(self, finding: Finding, view: View, measurement: Traced) -> Finding:
        if not (marks := tool_marks(view.document)):
            return finding
        return replace(
            finding,
            summary=f"{finding.summary} Apart from that, it holds "
            f"{counted(len(marks), 'tool mark')}, "
            "such as a chatbot or an evasion tool leaves.",
            passages=tuple(sorted((*finding.passages, *marks), key=lambda passage: passage.start)),
        )

    def _reasons(self, view: View, within: Array, sums: Array) -> Iterator[str]:
        telling = distinct_phrases(self.estimator.telling_phrases(view.wording, within))
        if phrases := list(islice(telling, _PHRASES_SHOWN)):
            yield (
                f"These words raised the score most: {quoted(phrases)}. People use them all too; "
                "it is their sum that counts."
            )


def handicap(setting: Sequence[float], tokens: int) -> float:
    base, rise = setting
    return base + rise * max(0, doublings(tokens))


def doublings(tokens: int) -> float:
    return math.log2(max(1, tokens) / FULL_WEIGHT_TOKENS)


def sentence_scores(view: View, trace: Trace) -> tuple[Array, Array]:
    """The bounds of the sentences among the tokens, and their scores, smoothed over neighbours."""
    ends = view.wording.starts.searchsorted(view.sentence_ends)
    bounds = distinct(np.concatenate([[0, trace.tokens], ends]))[0]
    return bounds, trace.smoothed(bounds)


def _machine_runs(
    trace: Trace, bounds: Array, scores: Array, threshold: float, handicap: float
) -> tuple[Array, Array]:
    """Runs of likely sentences. Unless the whole text is flagged, a run must be strong alone."""
    firsts, lasts = (bounds[edges] for edges in runs(scores > 0))
    _, start, end = trace.strongest
    if trace.whole <= threshold:
        is_strong = trace.scores(firsts, lasts) > threshold + handicap / 2
        kept = is_strong | ((firsts < end) & (lasts > start))
        firsts, lasts = firsts[kept], lasts[kept]
    return (firsts, lasts) if len(firsts) else (np.array([start]), np.array([end]))
