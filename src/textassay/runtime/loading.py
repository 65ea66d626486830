"""Load a pretrained model from a folder, the local cache, or else the Hugging Face hub."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from textassay.core.errors import ModelError, missing_extra
from textassay.core.progress import tracked
from textassay.text.arrays import Array

MODELS_FOLDER = "TEXTASSAY_MODELS"

# Padding is wasted work, and on a CPU larger batches are no faster.
_BATCH_TOKENS = {"cpu": 1024, "cuda": 16_384, "mps": 4096}


def require_neural(feature: str) -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise missing_extra(feature, "neural")


def has_bfloat16() -> bool:
    """Without the processor's instructions for it, bfloat16 is slower than float32."""
    import torch

    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Network:
    """A model with its tokeniser, on the best device. `kind` names a transformers `Auto` class."""

    def __init__(self, name: str, kind: str, may_halve: bool = True) -> None:
        import torch

        self.device = "cpu"
        if torch.cuda.is_available():
            self.device = "cuda"
        elif torch.backends.mps.is_available():
            self.device = "mps"
        halved = may_halve and self.device == "cpu" and has_bfloat16()
        self.tokeniser, model = load(name, kind, torch.bfloat16 if halved else torch.float32)
        self.tokeniser.pad_token = self.tokeniser.pad_token or self.tokeniser.eos_token
        self.tokeniser.padding_side = "right"
        model.config.use_cache = False
        self.model = model.to(self.device).eval()

    def run(
        self, encoded: Mapping[str, Sequence[Sequence[int]]], read: Callable[[Any, Any], Any]
    ) -> list[Array]:
        """One array for each encoded text. `read` makes the rows from a batch and its output."""
        import torch

        results: dict[int, Array] = {}
        lengths = [len(ids) for ids in encoded["input_ids"]]
        for batch in tracked(list(_batches(lengths, _BATCH_TOKENS[self.device])), "Reading"):
            rows = {name: [values[i] for i in batch] for name, values in encoded.items()}
            inputs = self.tokeniser.pad(rows, return_tensors="pt").to(self.device)
            with torch.inference_mode():
                output = read(inputs, self.model(**inputs))
            results.update(zip(batch, output.float().cpu().numpy(), strict=True))
        return [results[index] for index in range(len(lengths))]


def load(name: str, kind: str, dtype: Any) -> tuple[Any, Any]:
    """The hub is asked only for a model that is not here yet, and never sees any text."""
    import transformers

    transformers.logging.set_verbosity_error()
    if (root := os.environ.get(MODELS_FOLDER)) and not Path(root).is_dir():
        raise ModelError(f"{MODELS_FOLDER} names {root}, which is no folder. Correct or unset it.")
    if root and Path(root, name).is_dir():
        name = str(Path(root, name))

    def pretrained() -> tuple[Any, Any]:
        return (
            transformers.AutoTokenizer.from_pretrained(name, local_files_only=True),
            getattr(transformers, kind).from_pretrained(
                name, local_files_only=True, dtype=dtype, use_safetensors=True
            ),
        )

    transformers.logging.disable_progress_bar()
    # The libraries raise many kinds of error for a model that is missing or incomplete.
    if not Path(name).exists():
        with suppress(Exception):
            return pretrained()
        _download(name)
    try:
        return pretrained()
    except Exception as error:
        raise ModelError(
            f"{name}: this is not a whole transformers model. It needs config.json, the "
            "tokeniser's files and weights in safetensors."
        ) from error


def _download(name: str) -> None:
    """Without a network `fetch` fails at once, where transformers retries for a minute."""
    import transformers

    print(f"textassay: downloading the model {name}, once.", file=sys.stderr)
    if sys.stderr.isatty():
        transformers.logging.enable_progress_bar()
    try:
        fetch(name, None)
    except ModelError as error:
        raise ModelError(
            f"{error} Or run `textassay fetch {name} --out DIR` on a connected machine, copy DIR "
            f"here and name it in {MODELS_FOLDER}."
        ) from error


def fetch(name: str, folder: Path | None) -> str:
    """Download a model to the cache, or under `folder`, and say where it is."""
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "*.txt", "*.model", "model*.safetensors"]
    try:
        local = None if folder is None else folder / name
        return str(
            snapshot_download(name, local_dir=local, allow_patterns=wanted, ignore_patterns="*/*")
        )
    except Exception as error:
        raise ModelError(
            f"{name} could not be downloaded. Check its name and the network."
        ) from error


def _batches(lengths: Sequence[int], most_tokens: int) -> Iterator[list[int]]:
    """Texts of like length go together."""
    batch: list[int] = []
    for index in np.argsort(lengths, kind="stable").tolist():
        padded = lengths[index] * (len(batch) + 1)
        if batch and (padded > most_tokens or lengths[index] > 1.2 * lengths[batch[0]] + 8):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
