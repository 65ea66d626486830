"""The last stage of attribution: from texts with known authors to a score for each author.

`labels` and `works` are numbers from 0. A higher score means a likelier author.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from textassay.features.table import FeatureTable
from textassay.text.arrays import Array
from textassay.text.view import View


@dataclass(frozen=True, slots=True)
class Comparison:
    """`scores` has a row for each text, and a column for each author.

    `effects(text, first, second, columns)` says how far each of those columns of the table
    favours the first author over the second.
    """

    scores: Array
    effects: Callable[[int, int, int, slice], Array]


@dataclass(frozen=True, slots=True)
class Trials:
    """Known texts, scored without their work (`present`) and without their author (`absent`)."""

    labels: Array
    present: Array
    absent: Array


class Classifier(ABC):
    table: FeatureTable

    @abstractmethod
    def compare(self, views: Sequence[View]) -> Comparison: ...

    @abstractmethod
    def trials(self) -> Trials: ...


def triable(labels: Array, works: Array) -> Array:
    """Which texts' authors have another work."""
    _, firsts = np.unique(works, return_index=True)
    return np.bincount(labels[firsts], minlength=labels.max() + 1)[labels] > 1


def without_own(scores: Array, labels: Array) -> Array:
    return np.where(np.arange(scores.shape[1]) == labels[:, None], -np.inf, scores)
