"""A causal language model that continues texts, and says where a negation would read best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from inspect import signature
from itertools import groupby
from typing import Any

import numpy as np

from textassay.runtime.loading import Network
from textassay.text.arrays import Array

NEGATIONS = ("not", "no")

# As in the samples that GPT-2's authors released.
_TOP_K = 40
_WINDOW_TOKENS, _BRANCH_TOKENS = 960, 12


@dataclass(frozen=True, slots=True)
class _Branch:
    """After the first `at` tokens of the text come a negation and the word that follows it."""

    at: int
    tokens: list[int]


class Generator:
    def __init__(self, name: str, may_halve: bool = True) -> None:
        self._network = Network(name, "AutoModelForCausalLM", may_halve)
        self._limit: int = min(2048, self._network.model.config.max_position_embeddings)
        # transformers is renaming this argument, model by model.
        is_renamed = "cache" in signature(self._network.model.forward).parameters
        self._cache_name = "cache" if is_renamed else "past_key_values"

    def continuations(
        self,
        prompts: Sequence[str],
        seeds: Sequence[int],
        most_tokens: int,
        is_done: Callable[[int, str], bool],
    ) -> list[str]:
        """Sample until `is_done(row, text so far)`. A long prompt loses its start."""
        import torch

        network, tokeniser = self._network, self._network.tokeniser
        most_tokens = min(most_tokens, self._limit - 64)
        rows = [ids[-(self._limit - most_tokens) :] for ids in tokeniser(list(prompts)).input_ids]
        inputs = tokeniser.pad({"input_ids": rows}, padding_side="left", return_tensors="pt").to(
            network.device
        )
        ids, mask, cache = inputs.input_ids, inputs.attention_mask, None
        randoms, active = list(map(np.random.default_rng, seeds)), list(range(len(rows)))
        written: list[list[int]] = [[] for _ in rows]
        for _ in range(most_tokens):
            positions = (mask.cumsum(-1) - 1).clamp(min=0)[:, -ids.shape[1] :]
            with torch.inference_mode():
                output = network.model(
                    input_ids=ids,
                    attention_mask=mask,
                    position_ids=positions,
                    use_cache=True,
                    logits_to_keep=1,
                    **{self._cache_name: cache},
                )
                logits, cache = output.logits[:, -1].float(), output.past_key_values
                logits[:, tokeniser.all_special_ids] = -torch.inf
                best, choices = (values.cpu().numpy() for values in logits.topk(_TOP_K))
                for row, own, options in zip(active, best, choices, strict=True):
                    written[row].append(
                        int(options[(own + randoms[row].gumbel(size=_TOP_K)).argmax()])
                    )
                going = [
                    at
                    for at, row in enumerate(active)
                    if not is_done(row, self._text(written[row]))
                ]
                if not going:
                    break
                if len(going) < len(active):
                    cache.batch_select_indices(torch.tensor(going, device=network.device))
            active = [active[at] for at in going]
            ids = torch.tensor([written[row][-1:] for row in active], device=network.device)
            mask = torch.cat([mask[going], torch.ones_like(ids)], -1)
        return list(map(self._text, written))

    def negation_scores(self, text: str, places: Sequence[tuple[int, str]]) -> Array:
        """For each space, its next word and each negation: log P(negation) + log P(word).

        All the insertions of a window are branches of one pass, each seeing only its own past.
        """
        tokeniser = self._network.tokeniser
        encoded = tokeniser(text, add_special_tokens=False, return_offsets_mapping=True)
        ends = np.array(encoded.offset_mapping)[:, 1]
        branches = [
            _Branch(
                int(ends.searchsorted(space, "right")),
                tokeniser(f" {negation} {word}", add_special_tokens=False).input_ids[
                    :_BRANCH_TOKENS
                ],
            )
            for space, word in places
            for negation in NEGATIONS
        ]
        size, scores = min(_WINDOW_TOKENS, self._limit - _BRANCH_TOKENS), []
        for window, own in groupby(branches, lambda branch: (branch.at - 1) // size):
            moved = [_Branch(branch.at - window * size, branch.tokens) for branch in own]
            scores += self._branch_scores(encoded.input_ids[window * size :][: moved[-1].at], moved)
        return np.reshape(scores, (-1, len(NEGATIONS)))

    def _branch_scores(self, trunk: list[int], branches: Sequence[_Branch]) -> list[float]:
        import torch

        ids, positions, readers = list(trunk), list(range(len(trunk))), []
        total = len(trunk) + sum(len(branch.tokens) - 1 for branch in branches)
        sees = torch.ones(total, total, dtype=torch.bool).tril()
        for branch in branches:
            first, more = len(ids), len(branch.tokens) - 1
            sees[first : first + more, branch.at : first] = False
            readers += [branch.at - 1, *range(first, first + more)]
            ids += branch.tokens[:-1]
            positions += range(branch.at, branch.at + more)

        def tensor(values: Any) -> Any:
            return torch.as_tensor(values, device=self._network.device)

        mask = torch.zeros(total, total, dtype=self._network.model.dtype).masked_fill(
            ~sees, -torch.inf
        )
        with torch.inference_mode():
            logits = (
                self._network.model(
                    input_ids=tensor([ids]),
                    position_ids=tensor([positions]),
                    attention_mask=tensor(mask[None, None]),
                    logits_to_keep=tensor(readers),
                )
                .logits[0]
                .float()
            )
            wanted = tensor([[token] for branch in branches for token in branch.tokens])
            logs = logits.gather(-1, wanted)[:, 0] - logits.logsumexp(-1)
        return [float(own.sum()) for own in logs.split([len(branch.tokens) for branch in branches])]

    def _text(self, ids: list[int]) -> str:
        return str(self._network.tokeniser.decode(ids, clean_up_tokenization_spaces=False))


generator_model = lru_cache(maxsize=2)(Generator)
