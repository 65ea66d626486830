"""Attribution as a pipeline of freely combined stages."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from textassay.core.errors import UsageError
from textassay.estimators import juola
from textassay.estimators.base import TextClassifier, Texts, as_labels, as_views
from textassay.estimators.classifier import Classifier
from textassay.estimators.distances import DISTANCES
from textassay.estimators.nearest import Centroid, Nearest, NearestByCosine
from textassay.estimators.ridge import Ridge
from textassay.estimators.style_space import DEFAULT_FEATURES
from textassay.features.spec import Spec, parse_spec
from textassay.text.arrays import Array

# A method's classifier, and the features that it has unless others are named.
PRESETS = {
    "linear": ("linear", DEFAULT_FEATURES),
    "juola": ("nearest:cosine", ",".join([*juola.CANONICISERS, "characters:3"])),
    "delta": ("centroid:burrows", "words,top=500"),
    "cosine-delta": ("centroid:cosine-delta", "words,top=500"),
}
_BATCH = 256


@dataclass(eq=False)
class AuthorshipClassifier(TextClassifier):
    """`method` is a preset, `nearest:DISTANCE` or `centroid:DISTANCE`; `features` is a spec."""

    method: str = "linear"
    features: str | None = None

    def stages(self) -> tuple[Spec, str, str]:
        """The features, the classifier and its distance."""
        method, features = PRESETS.get(self.method, (self.method, PRESETS["delta"][1]))
        if method in DISTANCES:
            method = f"centroid:{method}"
        kind, _, distance = method.partition(":")
        if method != "linear" and (
            kind not in ("nearest", "centroid") or distance not in DISTANCES
        ):
            raise UsageError(
                f"authorship has no method named {self.method!r}. Choose from "
                f"{', '.join(PRESETS)}, "
                f"or nearest:DISTANCE or centroid:DISTANCE with one of {', '.join(DISTANCES)}."
            )
        return parse_spec(self.features or features), kind, distance

    def fit(self, X: Texts, y: Iterable[Any], groups: Iterable[Any] | None = None) -> Self:
        """Texts of one author in one of `groups` are one work, and are held out together."""
        spec, kind, distance = self.stages()
        views = as_views(X)
        classes, labels = np.unique(as_labels(y, views), return_inverse=True)
        names = range(len(views)) if groups is None else groups
        numbers: dict[Any, int] = {}
        works = np.array(
            [
                numbers.setdefault(key, len(numbers))
                for key in zip(labels.tolist(), names, strict=True)
            ]
        )
        if kind == "linear":
            self.classifier_: Classifier = Ridge(spec, views, labels, works)
        else:
            nearest = NearestByCosine if distance == "cosine" else Nearest
            by_distance = Centroid if kind == "centroid" else nearest
            self.classifier_ = by_distance(spec, views, labels, works, DISTANCES[distance])
        if not self.classifier_.table.width:
            raise UsageError(
                "The known texts have none of these features. Name others in --features."
            )
        self.classes_ = classes
        return self

    def decision_function(self, X: Texts) -> Array:
        """A row for each text, with a column for each of `classes_`."""
        views, classifier = self._views_to_score(X), self.classifier_
        batches = (views[start : start + _BATCH] for start in range(0, len(views), _BATCH))
        scores = (classifier.compare(batch).scores for batch in batches)
        return np.vstack([np.zeros((0, len(self.classes_))), *scores])

    def predict(self, X: Texts) -> Array:
        best = self.decision_function(X).argmax(axis=1)
        return self.classes_[best]

    def _prepare(self) -> None:
        """It is fitted anew on each run's known texts, and is never stored."""
