"""Arrays in safetensors files, mapped into memory, where processes share them."""

import json
import math
from collections.abc import Mapping
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]

_LENGTH_BYTES = 8


def mapped(path: Path) -> bytes | mmap:
    with path.open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ) if path.stat().st_size else b""


def arrays_as_bytes(arrays: Mapping[str, Array]) -> bytes:
    from safetensors.numpy import save

    return save({name: np.ascontiguousarray(array) for name, array in arrays.items()})


def arrays_in(data: bytes | mmap) -> dict[str, Array]:
    """Read-only views, where the library's own reader would copy. Check the data's hash first."""
    start = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    arrays = {}
    for name, about in json.loads(data[_LENGTH_BYTES:start]).items():
        # The format's types are BOOL, or a letter as in NumPy and a number of bits.
        kind, shape = about["dtype"].lower(), about["shape"]
        dtype = kind if kind == "bool" else f"<{kind[0]}{int(kind[1:]) // 8}"
        offset = start + about["data_offsets"][0]
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
    return arrays
