"""Weigh a statement's comparisons, and give it one of three labels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from textassay.checks.sources.cases import Case, closeness
from textassay.checks.sources.comparing import Comparison
from textassay.checks.sources.voice import disowns
from textassay.retrieval.windows import Window
from textassay.text.arrays import Array

Label: TypeAlias = Literal["supported", "contradicted", "unsupported"]

# Shared words cannot carry a statement that the model gives less than these log-odds.
_LEAST_ENTAILMENT = -2.5
_SURE_ENTAILMENT = 3.0
# A model reads two unrelated sentences as a contradiction.
_LEAST_CLOSENESS = 0.3


@dataclass(frozen=True, slots=True)
class Verdict:
    """`support` runs from 0 to 1. `conflict` is the log-odds of a contradiction.

    It is infinite where a source has the very sentence, but for a number, date or negation.
    """

    case: Case
    label: Label
    support: float
    conflict: float = -math.inf
    supporting: tuple[Window, ...] = ()
    opposing: Window | None = None
    note: str | None = None


@dataclass(frozen=True, eq=False)
class Judge:
    """Two logistic models over a comparison's features. The last weight is the intercept."""

    support_weights: Array
    conflict_weights: Array
    least_support: float
    least_conflict: float

    def verdict(self, case: Case, comparisons: Sequence[Comparison]) -> Verdict:
        single = [c for c in comparisons if len(c.windows) == 1]
        standing = [c for c in comparisons if not disowns(case.statement, c.windows[0])]
        best = max(standing, key=self._support, default=None)
        support = self._support(best) if best else 0.0
        supporting = best.windows if best and support >= self.least_support else ()
        conflict, opposing = max(
            (
                (self._conflict(case, c), c.windows[0])
                for c in single
                if c.windows[0] not in supporting
            ),
            key=lambda pair: pair[0],
            default=(-math.inf, None),
        )
        if case.reversal:
            conflict, opposing = math.inf, case.reversal
            if not best or best.entailment < _SURE_ENTAILMENT:
                support, supporting = 0.0, ()
        if case.copy:
            support, supporting = 1.0, (case.copy,)
        if conflict <= self.least_conflict:
            opposing = None

        if supporting:
            note = "The sources disagree." if opposing else None
            if opposing and opposing.source is supporting[0].source:
                note = "The source says both this and otherwise."
            return Verdict(case, "supported", support, -math.inf, supporting, opposing, note)
        if opposing:
            return Verdict(case, "contradicted", support, conflict, (), opposing)
        is_disowned = len(standing) < len(comparisons)
        note = "The source has these words only to deny or doubt them." if is_disowned else None
        return Verdict(case, "unsupported", support, conflict, note=note)

    def _support(self, comparison: Comparison) -> float:
        support = 1 / (1 + math.exp(-_weighed(comparison, self.support_weights)))
        doubt = math.exp(min(0, comparison.entailment - _LEAST_ENTAILMENT) / 8)
        return support if doubt == 1 else min(support, self.least_support) * doubt

    def _conflict(self, case: Case, comparison: Comparison) -> float:
        if case.is_vague or closeness(comparison.windows[0], case.terms) < _LEAST_CLOSENESS:
            return -math.inf
        return _weighed(comparison, self.conflict_weights)


def _weighed(comparison: Comparison, weights: Array) -> float:
    return float(np.append(comparison.features, 1) @ weights)
