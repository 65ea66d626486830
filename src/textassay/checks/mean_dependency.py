"""`generated_paper` by Korenblat and Volkovich's method."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from textassay.checks.detector import Detector
from textassay.checks.evidence import passages, rounded
from textassay.core.report import Finding
from textassay.estimators.mean_dependency import (
    MeanDependency,
    MeanDependencyDBO,
    MeanDependencyKNN,
    Vote,
)
from textassay.text.arrays import runs
from textassay.text.view import View


class _MeanDependencyDetector(Detector[MeanDependency, Vote]):
    """Korenblat and Volkovich's rule, on a cloud of SCIgen's papers."""

    check = "generated_paper"

    def measure(self, views: Sequence[View]) -> list[Vote]:
        return self.estimator.votes(views)

    def shortfall(self, view: View) -> str | None:
        length, needed = self.estimator.chunk_length, self.estimator.least_chunks
        delay = self.estimator.delay
        scored = max(0, len(view.normalised.points) // length - delay)
        if scored >= needed:
            return super().shortfall(view)
        return (
            f"The text is too short for a verdict: this method needs {needed} scored "
            f"chunk{'s' * (needed != 1)} ({(needed + delay) * length:,} characters), "
            f"and it has {scored}."
        )

    def explain(self, verdict: Finding, view: View, measurement: Vote, threshold: float) -> Finding:
        length, inside = self.estimator.chunk_length, measurement.inside
        verdict = replace(
            verdict,
            significance=rounded(measurement.significance),
            reasons=(
                f"{inside.sum()} of {len(inside)} scored chunks of {length} characters depend on "
                "the text before them as SCIgen's chunks do.",
                f"The vote's significance level is {measurement.significance:.3f}; the method's "
                "authors call a level above 0.95 significant.",
            ),
        )
        if verdict.outcome == "not_found":
            return replace(verdict, summary="The text does not develop as SCIgen's papers do.")
        bounds = (np.column_stack(runs(inside)) + self.estimator.delay) * length
        stretches = ((start, end, measurement.score) for start, end in bounds)
        return replace(
            verdict,
            summary="This text develops from passage to passage like the papers of SCIgen, a "
            "program that assembles meaningless papers at random.",
            generator="scigen",
            passages=passages(view, "generated", stretches),
        )


class DistanceBasedOutliers(_MeanDependencyDetector):
    method = "dbo"
    estimator_type = MeanDependencyDBO


class NearestChunks(_MeanDependencyDetector):
    method = "knn"
    estimator_type = MeanDependencyKNN
