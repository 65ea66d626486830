"""Read and write a model folder: `model.json`, `arrays.safetensors` and `card.json`."""

import hashlib
import json
from dataclasses import asdict, dataclass
from mmap import mmap
from pathlib import Path
from typing import Any

import numpy as np

from textassay.core.errors import ModelError
from textassay.core.report import ModelVersion
from textassay.store.mapping import arrays_as_bytes, arrays_in, mapped
from textassay.store.replacing import write_whole

FORMAT = 1

_MANIFEST, _ARRAYS, _CARD = FILES = "model.json", "arrays.safetensors", "card.json"


@dataclass(frozen=True, slots=True)
class Card:
    """What a user should know before trusting a model."""

    summary: str
    data: list[str]
    licences: str
    split: str
    figures: dict[str, str]
    limits: list[str]


@dataclass(frozen=True, slots=True)
class StoredModel:
    """`parts` maps a name to its fields; each field is an array or something that JSON holds."""

    check: str
    method: str
    parts: dict[str, dict[str, Any]]
    version: ModelVersion


def save_model(folder: Path, check: str, method: str, parts: dict[str, dict[str, Any]]) -> None:
    arrays: dict[str, np.ndarray[Any, Any]] = {}
    settings: dict[str, dict[str, Any]] = {part: {} for part in parts}
    for part, fields in parts.items():
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                arrays[f"{part}/{name}"] = value
            else:
                settings[part][name] = value
    data = arrays_as_bytes(arrays)
    manifest = {"format": FORMAT, "check": check, "method": method, "parts": settings}
    folder.mkdir(parents=True, exist_ok=True)
    # Never in place: a running program may have the old file mapped.
    write_whole(folder / _ARRAYS, data)
    _write_json(folder / _MANIFEST, {**manifest, "sha256": _digest(manifest, data)})


def save_card(folder: Path, card: Card) -> None:
    _write_json(folder / _CARD, asdict(card))


def load_model(folder: Path) -> StoredModel:
    if not folder.is_dir():
        raise ModelError(f"{folder}: there is no such model folder. Check the path.")
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise ModelError(
                f"{folder}: this model has format {manifest['format']}, and this textassay reads "
                f"formats up to {FORMAT}. Upgrade textassay."
            )
        data = mapped(folder / _ARRAYS)
        digest = manifest.pop("sha256")
    except OSError as error:
        file = Path(error.filename or folder).name
        raise damaged(folder, f"{file} cannot be read: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(folder, f"{_MANIFEST} is not a model's manifest") from error
    if digest != _digest(manifest, data):
        raise damaged(folder, "its files do not match their checksum")

    check, method, parts = manifest["check"], manifest["method"], manifest["parts"]
    for key, array in arrays_in(data).items():
        part, _, name = key.partition("/")
        parts[part][name] = array
    return StoredModel(check, method, parts, ModelVersion(f"{check}/{method}", digest[:12]))


def damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(
        f"{folder}: this model folder is damaged ({cause}). Copy it again, or rebuild it."
    )


def _digest(manifest: dict[str, Any], data: bytes | mmap) -> str:
    digest = hashlib.sha256(json.dumps(manifest, sort_keys=True).encode())
    digest.update(data)
    return digest.hexdigest()


def _write_json(path: Path, value: dict[str, Any]) -> None:
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
