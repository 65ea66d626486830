"""Let the entailment model read each statement beside its windows."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textassay.checks.sources.cases import Case, closeness
from textassay.retrieval.windows import Window
from textassay.runtime.entailment import entailment_model
from textassay.text.arrays import Array
from textassay.text.differences import align
from textassay.text.terms import terms

_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_LEAST_NEW_TERMS = 2


@dataclass(frozen=True, slots=True)
class Comparison:
    """One reading of a statement, beside one window or beside two from different places.

    `entailment` is the model's own log-odds. `features` are what the `Judge` weighs.
    """

    windows: tuple[Window, ...]
    entailment: float
    features: Array


def compare(cases: Sequence[Case], model: str) -> list[list[Comparison]]:
    """The model reads the closest sentence alone too: a real conflict shows in both readings."""
    groups = [_groups(case) for case in cases]
    pairs = {
        (premise, case.statement.claim): None
        for case, own in zip(cases, groups, strict=True)
        for windows in own
        for premise in (_joined(windows), windows[0].closest)
    }
    logits = dict(
        zip(pairs, entailment_model(model).logits(list(pairs)) if pairs else (), strict=True)
    )
    return [
        [
            _comparison(
                case,
                windows,
                logits[_joined(windows), case.statement.claim],
                logits[windows[0].closest, case.statement.claim],
            )
            for windows in own
        ]
        for case, own in zip(cases, groups, strict=True)
    ]


def _groups(case: Case) -> list[tuple[Window, ...]]:
    groups: list[tuple[Window, ...]] = [(window,) for window in case.windows]
    if len(case.windows) > 1 and not case.copy:
        first, *others = case.windows
        lacking = case.terms - first.terms
        second = max(others, key=lambda window: len(window.terms & lacking))
        if len(second.terms & lacking) >= _LEAST_NEW_TERMS:
            groups.append((first, second))
    return groups


def _joined(windows: Sequence[Window]) -> str:
    return " ".join(window.text for window in windows)


def _comparison(case: Case, windows: tuple[Window, ...], whole: Array, alone: Array) -> Comparison:
    first = windows[0]
    alignment = align(case.statement.sentence.text, first.closest)
    entails, conflicts = ([_log_odds(read, label) for read in (whole, alone)] for label in (0, 2))
    lacking = case.terms.difference(*(window.terms for window in windows))
    names = terms(" ".join(_NAME.findall(case.statement.claim)))
    features = [
        *entails,
        *conflicts,
        min(conflicts),
        1 - len(lacking) / max(1, len(case.terms)),
        closeness(first, case.terms),
        alignment.share,
        bool(alignment.conflicts),
        len(alignment.edits) == 1 and min(conflicts) > 0,
        any(term[-1].isdigit() for term in lacking),
        not lacking.isdisjoint(names),
        math.log1p(len(case.terms)),
    ]
    return Comparison(windows, max(entails), np.array(features, dtype=float))


def _log_odds(logits: Array, label: int) -> float:
    return float(logits[label] - np.logaddexp(*np.delete(logits, label)))
