"""scikit-learn's estimator contract, without importing scikit-learn.

That import alone takes longer than examining a paper, and only fitting needs it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from textassay.text.arrays import Array
from textassay.text.view import View, gather

Texts: TypeAlias = Iterable[str | View]


@dataclass(eq=False)
class TextClassifier(ABC):
    """A subclass's dataclass fields are its parameters.

    What it learns goes in attributes that end in an underscore, each an array or a JSON value,
    so that `to_fields` can store it. Anything else must follow from those, in `_prepare`.
    """

    if TYPE_CHECKING:
        classes_: Array = field(init=False)

    @abstractmethod
    def predict(self, X: Texts) -> Array: ...

    def score(self, X: Texts, y: Iterable[Any]) -> float:
        """Accuracy."""
        return float(np.mean(self.predict(X) == np.asarray(list(y))))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {param.name: getattr(self, param.name) for param in fields(self)}

    def set_params(self, **params: Any) -> Self:
        known = self.get_params()
        if unknown := sorted(params.keys() - known.keys()):
            raise ValueError(
                f"{type(self).__name__} has no parameter {unknown[0]!r}; it has {list(known)}."
            )
        vars(self).update(params)
        return self

    def to_fields(self) -> dict[str, Any]:
        self._require_fitted()
        learned = {name: value for name, value in vars(self).items() if name.endswith("_")}
        return {**self.get_params(), **learned, "classes_": self.classes_.tolist()}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> Self:
        estimator = cls(**{name: value for name, value in stored.items() if name[-1] != "_"})
        vars(estimator).update(stored, classes_=np.array(stored["classes_"]))
        estimator._prepare()
        return estimator

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(one_d_array=True, two_d_array=False, string=True),
        )

    @abstractmethod
    def _prepare(self) -> None:
        """Build whatever scoring needs from the learned attributes."""

    def _require_fitted(self) -> None:
        if "classes_" not in vars(self):
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(f"This {type(self).__name__} is not fitted. Call `fit` first.")

    def _views_to_score(self, X: Texts) -> list[View]:
        self._require_fitted()
        return as_views(X)


def as_views(texts: Texts) -> list[View]:
    if isinstance(texts, str):
        raise ValueError("Expected a list of texts, not a single string. Wrap it: [text].")
    views = [text if isinstance(text, View) else View(text) for text in texts]
    gather(views)
    return views


def as_labels(y: Iterable[Any], views: list[View]) -> Array:
    labels = np.asarray(list(y))
    if not views or labels.shape != (len(views),):
        raise ValueError(f"Expected one label a text, not {len(labels)} for {len(views)} texts.")
    return labels


def two_classes(y: Iterable[Any], views: list[View]) -> tuple[Array, Array]:
    classes, labels = np.unique(as_labels(y, views), return_inverse=True)
    if len(classes) != 2:
        raise ValueError(f"Fitting needs exactly two classes, not {classes.tolist()}.")
    return classes, labels


def of_windows(labels: Array, weights: Array | None, drawn: Sequence[Sized]) -> tuple[Array, Array]:
    """The label and weight of each window, from those of the text that it was `drawn` from."""
    counts = list(map(len, drawn))
    return labels.repeat(counts), np.repeat(
        np.ones(len(labels)) if weights is None else weights, counts
    )
