"""The detectors of `bench schuster`: ours as shipped and adapted, two baselines, and a user's."""

import csv
import json
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from textassay.api.functions import examine_many
from textassay.bench.schuster_sets import Item
from textassay.checks.selection import shipped_detector
from textassay.core.errors import UsageError
from textassay.estimators.wording import WordingClassifier
from textassay.io.decoding import decode
from textassay.runtime.catalogue import DISTILLED_GENERATOR, SMALL_GENERATOR
from textassay.runtime.language_pair import STATISTICS, LanguagePair
from textassay.text.arrays import Array
from textassay.text.plain import plain
from textassay.text.view import View

# From items and whether each is fake, to whether each is called fake.
Method: TypeAlias = Callable[[Sequence[Item], Array], Array]

_FOLDS, _SUSPECT_WORDS, _CONTEXT_WORDS = 5, 150, 40
_RARE_RANK = 60


def zero_shot(items: Sequence[Item], _: Array) -> Array:
    reports = examine_many([item.text for item in items], only="machine_text")
    return np.array([report.findings[0].outcome == "found" for report in reports])


def majority(_: Sequence[Item], is_fake: Array) -> Array:
    return np.full(len(is_fake), is_fake.mean() > 0.5)


def length_alone(items: Sequence[Item], is_fake: Array) -> Array:
    return _learned(np.log1p([[len(item.suspect.split())] for item in items]), items, is_fake)


def adapted_ngrams(items: Sequence[Item], is_fake: Array) -> Array:
    texts = [item.suspect for item in items]
    return _held_out(WordingClassifier(), np.array(texts, dtype=object), items, is_fake)


def adapted_deep(items: Sequence[Item], is_fake: Array) -> Array:
    """The deep check's signals and GPT-2's where the attacker writes, weighed anew."""
    return _learned(np.array([_signals(item) for item in items]), items, is_fake)


@cache
def _signals(item: Item) -> Array:
    estimator = shipped_detector("machine_text", "deep").estimator
    before = " ".join(item.text.removesuffix(item.suspect).split()[-_CONTEXT_WORDS:])
    view = View(f"{before} {' '.join(item.suspect.split()[:_SUSPECT_WORDS])}".strip())
    (rows,) = estimator.all_evidence([view])
    sums = rows[view.wording.starts.searchsorted(len(before)) :].sum(axis=0, keepdims=True)
    return np.hstack(
        [estimator.signals(sums)[0], np.log1p(sums[0, 0]), _to_gpt2(view, len(before))]
    )


@cache
def _gpt2() -> LanguagePair:
    return LanguagePair(SMALL_GENERATOR, DISTILLED_GENERATOR)


def _to_gpt2(view: View, start: int) -> list[float]:
    """The defender knows the attacker's family of models, and that sampling avoids rare words."""
    text = plain(view)
    (rows,) = _gpt2().statistics([text.words])
    rows = rows[min(text.starts.searchsorted(start), len(rows) - 1) :]
    tokens, base, mean, variance, log_rank, distilled, *_ = rows.sum(axis=0)
    rare = np.mean(rows[:, STATISTICS.index("log_rank")] > np.log(_RARE_RANK))
    rates = np.array([base, log_rank, distilled - base]) / tokens
    return [*rates, (base - mean) / np.sqrt(variance * tokens), np.sqrt(rare)]


def _learned(features: Array, items: Sequence[Item], is_fake: Array) -> Array:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    return _held_out(model, features, items, is_fake)


def _held_out(model: Any, features: Array, items: Sequence[Item], is_fake: Array) -> Array:
    """An article and all its altered forms fall in one fold."""
    folds = np.unique([item.group for item in items], return_inverse=True)[1] % _FOLDS
    said = np.zeros(len(items), dtype=bool)
    for tested in (folds == fold for fold in np.unique(folds)):
        if len(set(is_fake[~tested])) == 2:
            said[tested] = model.fit(features[~tested], is_fake[~tested]).predict(features[tested])
    return said


def users_scores(detector: str | None, scores: Path | None) -> Callable[[Sequence[Item]], Array]:
    """Higher means fake."""
    if detector:
        module, _, name = detector.partition(":")
        sys.path.append("")
        try:
            function = getattr(import_module(module), name)
        except (ImportError, AttributeError, ValueError) as error:
            raise UsageError(
                f"--detector {detector} cannot be loaded ({error}). Write MODULE:FUNCTION."
            ) from error
        return lambda items: np.array(function([item.text for item in items]), dtype=float)
    try:
        lines = [
            line
            for line in decode(Path(scores or "").read_bytes(), None)[0].splitlines()
            if line.strip()
        ]
        rows = map(json.loads, lines) if lines[0].startswith("{") else csv.DictReader(lines)
        by_id = {row["id"]: float(row["score"]) for row in rows}
    except (OSError, ValueError, KeyError, IndexError, TypeError) as error:
        raise UsageError(
            f"--scores {scores} must be CSV or JSON lines, with `id` and `score`."
        ) from error

    def looked_up(items: Sequence[Item]) -> Array:
        if missing := [item.id for item in items if item.id not in by_id]:
            raise UsageError(
                f"--scores lacks {missing[0]}. Score all of texts.jsonl, under --work."
            )
        return np.array([by_id[item.id] for item in items])

    return looked_up


def users_methods(score: Callable[[Sequence[Item]], Array]) -> tuple[Method, Method]:
    """As it is, flagging above 0.5; and with its threshold fitted to each attacker."""
    return (
        lambda items, _: score(items) > 0.5,
        lambda items, is_fake: _learned(score(items)[:, None], items, is_fake),
    )
