"""Encode windows of words, and gather what a model says of each token back into its word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from textassay.text.arrays import Array

NO_WORD = -1


def encode(
    tokeniser: Any, windows: Sequence[Sequence[str]], most_tokens: int, opening: str = ""
) -> tuple[dict[str, list[list[int]]], list[Array]]:
    """The model's inputs, and the word that each token belongs to."""
    texts = [opening + " ".join(window) for window in windows]
    encoded = tokeniser(texts, truncation=True, max_length=most_tokens, return_offsets_mapping=True)
    owners = []
    for window, offsets in zip(windows, encoded.pop("offset_mapping"), strict=True):
        ends = np.array(offsets)[:, 1] - len(opening)
        word_ends = np.cumsum([len(word) + 1 for word in window]) - 1
        owners.append(np.where(ends > 0, word_ends.searchsorted(ends), NO_WORD))
    return dict(encoded), owners


def by_word(values: Array, owners: Array, words: int) -> Array:
    """Sum the rows of `values`, which may be padded, into a row for each word."""
    sums = np.zeros((words + 1, values.shape[1]), dtype=np.float32)
    np.add.at(sums, owners, values[: len(owners)])
    return sums[:-1]
