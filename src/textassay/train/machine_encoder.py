"""Tune the deep model's encoder on windows of human, machine and spliced text."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from textassay.runtime.tuning import Batch, tune
from textassay.text.arrays import Array
from textassay.text.plain import plain
from textassay.train.machine_corpora import weights
from textassay.train.samples import Sample

_STEPS, _BATCH = 1200, 16
_WINDOW_WORDS = (50, 70, 100, 130, 170)
_SPLICED = 0.3


def tuned_adapter(base: str, training: Sequence[Sample], checkpoint: Path) -> dict[str, Array]:
    is_machine = np.array([sample.label == "machine" for sample in training])
    lengths = np.array([sample.view.word_count for sample in training])
    kinds, groups = (np.array([getattr(s, name) for s in training]) for name in ("kind", "group"))
    kinds, groups = (np.unique(names, return_inverse=True)[1] for names in (kinds, groups))
    chances = weights(training)

    @cache
    def words(index: int) -> list[str]:
        return plain(training[index].view).words

    def batch(step: int) -> Batch:
        random = np.random.default_rng(step)
        size = random.choice(_WINDOW_WORDS)

        def draw(among: Array) -> int:
            return int(random.choice(len(among), p=chances * among / (chances @ among)))

        windows, labels = [], []
        for row in range(_BATCH):
            label = bool(row % 2)
            first = draw((is_machine == label) & (lengths >= size))
            window = _stretch(words(first), size, random)
            truth = np.full(len(window), label)
            if random.random() < _SPLICED and (cuts := _sentence_starts(window)[1:]):
                # The same prompt or source where there is one, so that topic marks no seam.
                nearest = (groups == groups[first], kinds == kinds[first], True)
                others = (near & (is_machine != label) for near in nearest)
                cut = random.choice(cuts)
                rest = _stretch(words(draw(next(filter(np.any, others)))), size - cut, random)
                window = window[:cut] + rest
                truth = np.array([label] * cut + [not label] * len(rest))
            windows.append(window)
            labels.append(truth)
        return windows, labels

    return tune(base, batch, _STEPS, checkpoint)


def _sentence_starts(words: Sequence[str]) -> list[int]:
    return [0, *(at for at, word in enumerate(words[:-1], start=1) if word[-1] in ".!?")]


def _stretch(words: list[str], size: int, random: np.random.Generator) -> list[str]:
    start = random.choice(
        [at for at in _sentence_starts(words) if not at or at + size <= len(words)]
    )
    return words[start : start + size]
