"""Did a grammar such as SCIgen, or a synonym spinner, produce this text?"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textassay.checks.detector import Detector
from textassay.checks.evidence import even_edges, located, passages, quoted
from textassay.core.report import Finding
from textassay.estimators.grammar import LEAST_WORDS, GrammarSigns, grammar_signs
from textassay.estimators.stock_phrases import Matches, StockPhraseClassifier
from textassay.estimators.tortured import Tortured, TorturedPhrases
from textassay.stats.intervals import percent
from textassay.text.arrays import Array, runs
from textassay.text.characters import from_code_points
from textassay.text.plural import counted
from textassay.text.view import View

_GENERATORS = {
    "scigen": "SCIgen",
    "mathgen": "Mathgen",
    "postmodern": "the postmodernism generator",
}
_WIDEST_GAP_WORDS, _LEAST_CHAIN = 30, 3
_EXAMPLES, _EXAMPLE_WORDS = 3, 12
# The Problematic Paper Screener asks for five in a paper. A book has more room for chance.
_TORTURED_FOR_A_FINDING, _TORTURED_FOR_DOUBT, _PAPER_WORDS = 5, 3, 20_000


@dataclass(frozen=True, slots=True)
class Signs:
    """Each of `stock`, `grammar` and `spinning` is scaled so that above 1 is a finding."""

    matches: Matches
    frames: GrammarSigns | None
    tortured: list[Tortured]
    stock: float
    grammar: float
    spinning: float

    @property
    def score(self) -> float:
        return max(self.stock, self.grammar, self.spinning)


class GeneratedPaper(Detector[StockPhraseClassifier, Signs]):
    """Its settings are `grammar_threshold`, and `tortured`, which maps phrases to usual terms."""

    check = "generated_paper"
    method = "phrases"
    estimator_type = StockPhraseClassifier

    def with_phrases(self, more: Mapping[str, str]) -> "GeneratedPaper":
        tortured = {**self.settings["tortured"], **more}
        extended = GeneratedPaper(
            self.estimator, **self.settings | {"tortured": tortured, "is_measured": False}
        )
        extended.calibration, extended.version = self.calibration, self.version
        return extended

    @cached_property
    def _tortured(self) -> TorturedPhrases:
        return TorturedPhrases(self.settings["tortured"])

    @cached_property
    def _known(self) -> str:
        return ", ".join(sorted(map(_name, self.estimator.generators)))

    def measure(self, views: Sequence[View]) -> list[Signs]:
        measured = []
        found = self.estimator.matches(views), self._tortured.find(views)
        for view, matches, tortured in zip(views, *found, strict=True):
            frames = grammar_signs(view, matches.words) if view.word_count >= LEAST_WORDS else None
            grammar = math.exp(frames.score - self.settings["grammar_threshold"]) if frames else 0
            stock = matches.score / self.estimator.threshold
            spinning = _most_in_a_paper(tortured) / (_TORTURED_FOR_A_FINDING - 0.5)
            measured.append(Signs(matches, frames, tortured, stock, grammar, spinning))
        return measured

    def unfit(self, view: View, measurement: Signs) -> str | None:
        """A small grammar repeats itself, and its stock phrases are no less telling for that."""
        is_known = view.form in ("repetition", "list") and measurement.stock > 1
        return None if is_known else super().unfit(view, measurement)

    def explain(
        self, verdict: Finding, view: View, measurement: Signs, threshold: float
    ) -> Finding:
        signs = measurement
        if signs.stock > threshold:
            return self._of_a_known_generator(verdict, view, signs.matches, threshold)
        if signs.frames and signs.grammar > threshold:
            return replace(
                verdict,
                summary="This text reads like the work of a program that fills sentence frames at "
                "random. A person's list or form letter can read so too.",
                passages=passages(
                    view, "generated", [(0, len(view.normalised.points), signs.grammar)]
                ),
                reasons=(
                    f"{percent(signs.frames.frames)} of its sentence frames soon return with other "
                    "words in their slots, yet its sentences seldom take up a word of the last.",
                ),
            )
        if signs.spinning > threshold:
            return replace(
                verdict, summary="This text seems to have been through a synonym spinner."
            )
        if _most_in_a_paper(signs.tortured) >= _TORTURED_FOR_DOUBT:
            return replace(
                verdict, outcome="inconclusive", summary="There is no sign of a grammar."
            )
        return replace(verdict, summary=f"No sign of {self._known} or a like program.")

    def profile(self, view: View, measurement: Signs) -> tuple[Array, Array]:
        words, matches = measurement.matches.words, measurement.matches
        edges = even_edges(len(words), self.estimator.window // 4)[:-1]
        scores = np.full(len(edges), measurement.grammar if measurement.grammar > 1 else 0.0)
        # Each window's density goes to the stretch of its middle match.
        middles = matches.places[(np.arange(len(matches.places)) + matches.window_ends - 1) // 2]
        np.maximum.at(
            scores,
            edges.searchsorted(middles, "right") - 1,
            matches.density / self.estimator.threshold,
        )
        return words.starts[edges], scores

    def annotate(self, finding: Finding, view: View, measurement: Signs) -> Finding:
        if not (tortured := measurement.tortured):
            return finding
        marked = (
            located(
                view.document,
                span,
                "tortured_phrase",
                measurement.spinning,
                f"The usual term is “{hit.usual}”.",
            )
            for hit in tortured
            for span in view.original(hit.start, hit.end)
        )
        different = counted(len({hit.phrase for hit in tortured}), "tortured phrase")
        weight = "" if measurement.spinning > 1 else ", too few for a finding"
        return replace(
            finding,
            summary=f"{finding.summary} It has {different} (odd synonyms of set terms){weight}.",
            passages=tuple(sorted((*finding.passages, *marked), key=lambda passage: passage.start)),
        )

    def _of_a_known_generator(
        self, verdict: Finding, view: View, matches: Matches, threshold: float
    ) -> Finding:
        words, places, order = matches.words, matches.places, self.estimator.order
        chains = list(_dense_chains(matches, threshold * self.estimator.threshold))
        generator = self.estimator.generator(matches.generators[np.concatenate(chains)])
        stretches = [
            (
                words.starts[places[chain[0]]],
                words.ends[places[chain[-1]] + order - 1],
                matches.density[chain].max() / self.estimator.threshold,
            )
            for chain in chains
        ]
        share = sum(end - start for start, end, _ in stretches) / len(view.normalised.points)
        extent = (
            "This text"
            if share > 0.7
            else f"About {percent(round(share, 2) or share)} of this text"
        )
        densest = matches.density.argmax()
        examples = _longest_runs(view, matches, np.concatenate(chains), order)
        return replace(
            verdict,
            summary=f"{extent} is made of the stock phrases of {_name(generator)}, a program that "
            "assembles meaningless papers at random.",
            generator=generator,
            passages=passages(view, "generated", stretches, widen=True),
            reasons=(
                f"The densest {self.estimator.window} words hold "
                f"{matches.window_ends[densest] - densest} different stock phrases.",
                f"Runs of stock phrases include {quoted(examples)}.",
            ),
        )


def _most_in_a_paper(tortured: Sequence[Tortured]) -> int:
    """The most different phrases within one paper's length, each counted where it first stands."""
    if not tortured:
        return 0
    firsts = sorted({hit.phrase: hit.word for hit in reversed(tortured)}.values())
    return max(bisect_left(firsts, word + _PAPER_WORDS) - at for at, word in enumerate(firsts))


def _dense_chains(matches: Matches, threshold: float) -> Iterator[Array]:
    """Runs of matches with no long gap, that lie in a dense window. Stray matches are left out."""
    gaps = np.flatnonzero(np.diff(matches.places) > _WIDEST_GAP_WORDS) + 1
    chains = np.split(np.arange(len(matches.places)), gaps)
    dense = matches.density > threshold
    reach = np.maximum.accumulate(np.where(dense, matches.window_ends, 0))
    flagged = [chain for chain in chains if (reach[chain] > chain).any()]
    least = min(_LEAST_CHAIN, max(map(len, flagged)))
    return (chain for chain in flagged if len(chain) >= least)


def _longest_runs(view: View, matches: Matches, which: Array, order: int) -> list[str]:
    matched = np.zeros(len(matches.words), dtype=bool)
    matched[matches.places[which]] = True
    firsts, lasts = runs(matched)
    examples = []
    for run in (firsts - lasts).argsort(kind="stable")[:_EXAMPLES]:
        words = matches.words[firsts[run] : lasts[run] + order - 1][:_EXAMPLE_WORDS]
        text = from_code_points(view.normalised.points[words.starts[0] : words.ends[-1]])
        examples.append(text.replace("\n", " "))
    return examples


def _name(generator: str) -> str:
    return _GENERATORS.get(generator, generator)
