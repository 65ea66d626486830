"""Train the adapter that `TunedEncoder` reads."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from textassay.runtime.encoder import MOST_TOKENS
from textassay.runtime.loading import Network, has_bfloat16
from textassay.runtime.words import NO_WORD, encode
from textassay.text.arrays import Array

# Windows of words, and for each word whether a machine wrote it.
Batch: TypeAlias = tuple[Sequence[Sequence[str]], Sequence[Array]]

_RANK, _LEARNING_RATE, _WARM_UP, _SMOOTHING = 16, 1.5e-3, 0.05, 0.02
_CHECKPOINT_STEPS = 100


def tune(
    name: str, batch: Callable[[int], Batch], steps: int, checkpoint: Path
) -> dict[str, Array]:
    """`batch` gives the batch of a step. A run resumes from its checkpoint."""
    import torch

    torch.manual_seed(0)
    network = Network(name, "AutoModel", may_halve=False)
    weights = _attach(network)
    optimiser = torch.optim.AdamW(weights.values(), _LEARNING_RATE)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
        for key, weight in weights.items():
            weight.data.copy_(saved["weights"][key])
    losses = []
    for step in range(done, steps):
        share = (step + 1) / steps
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(share / _WARM_UP, 1 - share)
        loss = _loss(network, weights["head"], *batch(step))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            state = {"done": step + 1, "weights": weights, "optimiser": optimiser.state_dict()}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            recent = np.mean(losses[-_CHECKPOINT_STEPS:])
            print(f"  step {step + 1} of {steps}: loss {recent:.3f}", file=sys.stderr)
    return {
        key: weight.detach().cpu().numpy().astype(np.float16) for key, weight in weights.items()
    }


def _attach(network: Network) -> dict[str, Any]:
    import torch

    network.model.requires_grad_(False)
    weights = {"head": torch.zeros(network.model.config.hidden_size + 1, device=network.device)}
    for layer, module in network.model.encoder.named_modules(prefix="encoder"):
        if isinstance(module, torch.nn.Linear):
            down = torch.randn(_RANK, module.in_features, device=network.device)
            weights[f"{layer}.down"] = down = down * module.in_features**-0.5
            weights[f"{layer}.up"] = up = down.new_zeros(module.out_features, _RANK)
            module.register_forward_hook(
                lambda _, given, out, down=down, up=up: out + given[0] @ down.T @ up.T
            )
    return {key: weight.requires_grad_() for key, weight in weights.items()}


def _loss(
    network: Network, head: Any, windows: Sequence[Sequence[str]], labels: Sequence[Array]
) -> Any:
    import torch

    encoded, owners = encode(network.tokeniser, windows, MOST_TOKENS)
    # Cut to the shortest, so that no padding is computed and no length gives a label away.
    length = min(map(len, owners))
    ids = torch.tensor([[*row[: length - 1], row[-1]] for row in encoded["input_ids"]])
    words = np.array([[*own[: length - 1], NO_WORD] for own in owners])
    truth = np.array([own[row] for own, row in zip(labels, words, strict=True)], dtype=np.float32)
    halved = network.device == "cuda" or (network.device == "cpu" and has_bfloat16())
    with torch.autocast(network.device, torch.bfloat16, enabled=halved):
        hidden = network.model(input_ids=ids.to(network.device)).last_hidden_state
    counted = torch.tensor(words != NO_WORD)
    logits = (hidden.float() @ head[:-1] + head[-1]).cpu()[counted]
    targets = torch.tensor(truth)[counted].clamp(_SMOOTHING, 1 - _SMOOTHING)
    return torch.nn.functional.binary_cross_entropy_with_logits(logits, targets)
