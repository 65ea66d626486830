"""Does this text read like a writer hiding their style?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from textassay.checks.detector import Detector
from textassay.checks.evidence import passages, quoted
from textassay.core.report import Finding, Neighbour, Passage
from textassay.estimators.juola import JuolaClassifier
from textassay.estimators.linear import LinearStyleClassifier, Scored
from textassay.features.habits import HABITS
from textassay.text.arrays import Array, runs
from textassay.text.view import View

_HABITS_SHOWN, _PATTERNS_SHOWN, _NEIGHBOURS_SHOWN = 3, 5, 5


class AssumedManner(Detector[LinearStyleClassifier, Scored]):
    """Looks for a borrowed literary voice, through features that hold no topic word."""

    check = "disguise"
    method = "manner"
    estimator_type = LinearStyleClassifier

    def measure(self, views: Sequence[View]) -> list[Scored]:
        return self.estimator.score_windows(views)

    def explain(
        self, verdict: Finding, view: View, measurement: Scored, threshold: float
    ) -> Finding:
        if verdict.outcome == "not_found":
            return replace(
                verdict,
                summary="No sign of a borrowed literary voice; plainer disguises go unseen.",
            )
        reasons = [
            f"It has {_figure(effect.value)} {HABITS[effect.habit].unit}, where honest texts "
            f"have about {_figure(effect.usual)}."
            for effect in self.estimator.telling_habits(measurement, _HABITS_SHOWN)
        ]
        if patterns := self.estimator.telling_phrases(view, measurement, _PATTERNS_SHOWN):
            reasons.append(f"These patterns raised the score most: {quoted(patterns)}.")
        return replace(
            verdict,
            summary="The style resembles that of people who were asked to write in a novelist's "
            "voice, though some write this way by nature.",
            passages=_window_passages(view, measurement, threshold),
            reasons=tuple(reasons),
        )


def _window_passages(view: View, scored: Scored, threshold: float) -> tuple[Passage, ...]:
    """Each run of windows that score above the threshold."""
    tokens, bounds = view.wording, scored.bounds
    stretches = (
        (
            tokens.starts[bounds[first]],
            tokens.ends[bounds[last] - 1],
            float(scored.scores[first:last].mean()),
        )
        for first, last in zip(*runs(scored.scores > threshold), strict=True)
    )
    return passages(view, "disguised", stretches)


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{round(value, 2):.2g}"


@dataclass(frozen=True, slots=True)
class Nearest:
    """`score` is the distance to the nearest honest text less that to the nearest disguised one."""

    distances: Array
    score: float


class NearestText(Detector[JuolaClassifier, Nearest]):
    """Juola's pipeline. It keeps his rule, whatever that costs, unless a rate is asked for."""

    check = "disguise"
    method = "juola"
    estimator_type = JuolaClassifier
    default_rate = 1.0

    @cached_property
    def _labels(self) -> Array:
        return self.estimator.classes_[self.estimator.labels_]

    def measure(self, views: Sequence[View]) -> list[Nearest]:
        honest = self._labels == "honest"
        rows = self.estimator.distances(views)
        return [Nearest(row, row[honest].min() - row[~honest].min()) for row in rows]

    def explain(
        self, verdict: Finding, view: View, measurement: Nearest, threshold: float
    ) -> Finding:
        distances = measurement.distances
        neighbours = tuple(
            Neighbour(self.estimator.ids_[index], str(self._labels[index]), float(distances[index]))
            for index in distances.argsort(kind="stable")[:_NEIGHBOURS_SHOWN]
        )
        named = "; ".join(f"{n.id} ({n.label}, distance {n.distance:.3f})" for n in neighbours)
        verdict = replace(
            verdict, neighbours=neighbours, reasons=(f"The nearest training texts are {named}.",)
        )
        if verdict.outcome == "not_found":
            return replace(verdict, summary="The nearest training text is an honest one.")
        whole = (0, len(view.normalised.points), measurement.score)
        return replace(
            verdict,
            summary="The nearest training text is a disguised one, but this method follows topic "
            "and genre: it also flags many honest stories and descriptions of places.",
            passages=passages(view, "disguised", [whole]),
        )
