"""What every detector shares: when to withhold a verdict, and how a score becomes one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

import numpy as np

from textassay.checks.evidence import rounded
from textassay.checks.scope import out_of_scope, too_short
from textassay.core.report import Finding, ModelVersion, Outcome
from textassay.estimators.base import TextClassifier
from textassay.stats.calibration import Calibration
from textassay.stats.intervals import percent
from textassay.store.folder import StoredModel, save_model
from textassay.text.arrays import Array
from textassay.text.view import View


class Measurement(Protocol):
    @property
    def score(self) -> float:
        """Rises with the evidence for `found`. NaN where it cannot be computed."""


E = TypeVar("E", bound=TextClassifier)
M = TypeVar("M", bound=Measurement)


class Detector(ABC, Generic[E, M]):
    """One method of one check, with its fitted estimator and its calibration.

    `settings` are saved with it. Any detector may have `rate`, in place of its `default_rate`, and
    `is_measured`, which is false once it has changed since its calibration.
    """

    check: ClassVar[str]
    method: ClassVar[str]
    default_rate: ClassVar[float] = 0.01
    is_neural: ClassVar[bool] = False
    estimator_type: type[E]

    calibration: Calibration

    def __init__(self, estimator: E, **settings: Any) -> None:
        self.estimator, self.settings = estimator, settings
        self.version = ModelVersion(f"{self.check}/{self.method}", "unsaved")

    @classmethod
    def restore(cls, stored: StoredModel) -> Self:
        estimator = cls.estimator_type.from_fields(stored.parts["estimator"])
        detector = cls(estimator, **stored.parts.get("settings", {}))
        detector.calibration = Calibration(**stored.parts["calibration"])
        detector.version = stored.version
        return detector

    def save(self, folder: Path, calibration: Calibration) -> None:
        parts = {"estimator": self.estimator.to_fields(), "calibration": calibration.to_fields()}
        if self.settings:
            parts["settings"] = self.settings
        save_model(folder, self.check, self.method, parts)

    def examine(
        self, views: Sequence[View], rate: float | None = None, profiles: bool = False
    ) -> list[Finding]:
        rate = rate or self.settings.get("rate", self.default_rate)
        findings = []
        for view, measurement in zip(views, self.measure(views), strict=True):
            finding = self.annotate(self._judge(view, measurement, rate), view, measurement)
            if profiles and finding.threshold is not None:
                starts, scores = self.profile(view, measurement)
                places = view.normalised.sources[starts].tolist()
                finding = replace(finding, profile=tuple(zip(places, scores.tolist(), strict=True)))
            findings.append(finding)
        return findings

    @abstractmethod
    def measure(self, views: Sequence[View]) -> Sequence[M]: ...

    @abstractmethod
    def explain(self, verdict: Finding, view: View, measurement: M, threshold: float) -> Finding:
        """Add the summary, passages and reasons to a verdict of `found` or `not_found`."""

    def annotate(self, finding: Finding, view: View, measurement: M) -> Finding:
        """Add what is shown whatever the outcome."""
        return finding

    def profile(self, view: View, measurement: M) -> tuple[Array, Array]:
        """Where each stretch starts in the normalised text, and its score."""
        return np.zeros(1, dtype=int), np.array([measurement.score])

    def require(self) -> None:
        """Raise, before any document is read, if something that it needs is missing."""
        return

    def unfit(self, view: View, measurement: M) -> str | None:
        """Why the check does not apply to this kind of text, if it does not."""
        return out_of_scope(view)

    def shortfall(self, view: View) -> str | None:
        """Why the text is too short for a verdict, if it is."""
        return too_short(view, self.calibration.bands[0])

    def _judge(self, view: View, measurement: M, rate: float) -> Finding:
        score = measurement.score if view.word_count else math.nan
        shown = None if math.isnan(score) else rounded(score)

        def withheld(
            summary: str, outcome: Outcome = "inconclusive", at: float | None = None
        ) -> Finding:
            return Finding(self.check, outcome, summary, self.version, shown, at)

        if reason := self.unfit(view, measurement):
            return withheld(reason, "not_applicable")
        if reason := self.shortfall(view):
            return withheld(reason)
        threshold = self.calibration.threshold(view.word_count, rate)
        if threshold is None:
            return withheld(
                "Too few human texts of this length were measured to promise false alarms as "
                f"rare as {percent(rate)}, so there is no verdict."
            )

        floor = self.calibration.floor
        if floor is not None and floor < score <= threshold.value:
            return withheld(
                "The method's own rule would flag this text, but at this length it flags more "
                f"than {percent(rate)} of some kinds of human text, so there is no verdict.",
                at=rounded(threshold.value),
            )
        verdict = Finding(
            self.check,
            "found" if score > threshold.value else "not_found",
            "",
            self.version,
            shown,
            rounded(threshold.value) if math.isfinite(threshold.value) else None,
            threshold.false_alarms if self.settings.get("is_measured", True) else None,
        )
        return self.explain(verdict, view, measurement, threshold.value)


AnyDetector: TypeAlias = Detector[Any, Any]
