"""How expected each word is, to a small language model and to its instruction-tuned twin."""

from collections.abc import Sequence
from typing import Any

from textassay.runtime.loading import Network
from textassay.runtime.words import by_word, encode
from textassay.text.arrays import Array

# Sums over a word's tokens. "Base" and "tuned" say whose log-probabilities are read; a mean or
# variance is over what the base model expects.
STATISTICS = (
    *("tokens", "base", "base_mean", "base_variance", "log_rank"),
    *("tuned", "tuned_mean", "tuned_variance"),
)

_MOST_TOKENS = 1024
# Rows of the vocabulary's width that still fit the processor's cache.
_ROWS_AT_ONCE = {"cpu": 8, "cuda": 2048, "mps": 512}


class LanguagePair:
    def __init__(self, base: str, tuned: str, may_halve: bool = True) -> None:
        self._base, self._tuned = (
            Network(name, "AutoModelForCausalLM", may_halve) for name in (base, tuned)
        )

    def statistics(self, windows: Sequence[Sequence[str]]) -> list[Array]:
        """A row of `STATISTICS` for each word, from one forward pass of each model."""
        tokeniser = self._base.tokeniser
        encoded, owners = encode(tokeniser, windows, _MOST_TOKENS, tokeniser.eos_token)
        rows = self._base.run(encoded, self._read)
        return [
            by_word(row, own[1:], len(window))
            for window, own, row in zip(windows, owners, rows, strict=True)
        ]

    def _read(self, inputs: Any, output: Any) -> Any:
        import torch

        size = _ROWS_AT_ONCE[self._base.device]
        texts = zip(
            output.logits, self._tuned.model(**inputs).logits, inputs["input_ids"], strict=True
        )
        return torch.stack(
            [
                torch.cat(
                    list(
                        map(
                            _rows,
                            base[:-1].split(size),
                            tuned[:-1].split(size),
                            ids[1:].split(size),
                        )
                    )
                )
                for base, tuned, ids in texts
            ]
        )


def _rows(base: Any, tuned: Any, ids: Any) -> Any:
    import torch

    base, tuned = base.float().log_softmax(-1), tuned.float().log_softmax(-1)
    expected = base.exp()
    columns = []
    for logs in (base, tuned):
        weighted = expected * logs
        mean = weighted.sum(-1)
        columns += [logs.gather(-1, ids[:, None])[:, 0], mean, (weighted * logs).sum(-1) - mean**2]
    log_rank = (base > columns[0][:, None]).count_nonzero(-1).log1p()
    return torch.stack([torch.ones_like(log_rank), *columns[:3], log_rank, *columns[3:]], -1)
