"""Texts as vectors of their meaning."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from textassay.runtime.loading import Network
from textassay.text.arrays import Array

_MOST_TOKENS = 192


class Embedding:
    def __init__(self, name: str) -> None:
        self._network = Network(name, "AutoModel")

    def vectors(self, texts: Sequence[str]) -> Array:
        """A row of length 1 for each text: the mean over its first tokens."""
        encoded = self._network.tokeniser(list(texts), truncation=True, max_length=_MOST_TOKENS)
        sums = np.array(self._network.run(encoded, _sum_over_tokens))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def _sum_over_tokens(inputs: Any, output: Any) -> Any:
    return (output.last_hidden_state.float() * inputs["attention_mask"][..., None]).sum(1)


embedding_model = lru_cache(maxsize=1)(Embedding)
