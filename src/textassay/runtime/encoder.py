"""A small encoder with a low-rank adapter, which scores each word as a machine's or a person's."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from textassay.runtime.loading import Network
from textassay.runtime.words import by_word, encode
from textassay.text.arrays import Array

MOST_TOKENS = 512


class TunedEncoder:
    """`adapter` has `LAYER.down` and `LAYER.up` for each linear layer, and a `head`."""

    def __init__(self, name: str, adapter: Mapping[str, Array], may_halve: bool = True) -> None:
        import torch

        self._network = Network(name, "AutoModel", may_halve)
        tensors = {
            key: torch.tensor(value, dtype=torch.float32, device=self._network.device)
            for key, value in adapter.items()
        }
        self._head = tensors["head"]
        for layer, module in self._network.model.named_modules():
            if f"{layer}.up" in tensors:
                change = tensors[f"{layer}.up"] @ tensors[f"{layer}.down"]
                module.weight.data = (module.weight.data.float() + change).to(module.weight.dtype)

    def scores(self, windows: Sequence[Sequence[str]]) -> list[Array]:
        """The log-odds of each word of each window."""
        encoded, owners = encode(self._network.tokeniser, windows, MOST_TOKENS)

        def read(_: Any, output: Any) -> Any:
            return output.last_hidden_state.float() @ self._head[:-1] + self._head[-1]

        results = []
        for window, own, row in zip(windows, owners, self._network.run(encoded, read), strict=True):
            sums = by_word(np.column_stack([row, np.ones(len(row))]), own, len(window))
            results.append(sums[:, 0] / np.maximum(sums[:, 1], 1))
        return results
