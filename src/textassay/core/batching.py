"""Cut a stream into batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# Enough to spread the cost of each NumPy call, and few enough to stay in the processor's cache.
_MOST_TEXTS, _MOST_CHARACTERS = 256, 100_000


def batched(
    items: Iterable[T],
    size: Callable[[T], int],
    full: int = _MOST_CHARACTERS,
    most: int = _MOST_TEXTS,
) -> Iterator[list[T]]:
    """A batch ends once its items' sizes add up to `full`, or it has `most` of them."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) == most or total >= full:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
