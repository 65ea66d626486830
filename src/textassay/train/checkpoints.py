"""Long recipes keep their progress in `.checkpoints`. Delete that folder to start afresh."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from textassay.text.arrays import Array

T = TypeVar("T")

_BATCH = 100


def checkpoint(name: str) -> Path:
    Path(".checkpoints").mkdir(exist_ok=True)
    return Path(".checkpoints", name)


def in_saved_batches(
    name: str, items: Sequence[T], compute: Callable[[Sequence[T]], list[Array]]
) -> list[Array]:
    results: list[Array] = []
    for start in range(0, len(items), _BATCH):
        path = checkpoint(f"{name}-{start}.npz")
        if not path.exists():
            np.savez(checkpoint("part.npz"), *compute(items[start : start + _BATCH]))
            checkpoint("part.npz").replace(path)
        with np.load(path) as saved:
            results += saved.values()
    return results
