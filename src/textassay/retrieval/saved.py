"""An index on disk. It is a cache: one that is stale, damaged or of another version is rebuilt."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import bm25s
import numpy as np

from textassay.core.document import Document, Origin, Place, Region
from textassay.core.version import VERSION
from textassay.retrieval.index import Index
from textassay.store.mapping import arrays_as_bytes, arrays_in, mapped
from textassay.store.replacing import replacing
from textassay.text.arrays import Array

FORMAT = 1

_MANIFEST, _TEXTS, _TABLES, _BM25 = FILES = (
    "textassay-index.json",
    "textassay-index.texts",
    "textassay-index.safetensors",
    "textassay-index.bm25",
)


def save_index(
    folder: Path, index: Index, listing: Mapping[str, list[str]], notes: Mapping[str, Any]
) -> None:
    # A JGAAP list names files that the listing cannot know of.
    read = {document.origin.path for document in index.documents}
    files = {*listing["files"], *filter(None, read)}
    with replacing(folder) as new:
        with (new / _TEXTS).open("wb") as texts:
            sizes = [texts.write(_stored(document)) for document in index.documents]
        tables = {**index.tables, "bounds": np.cumsum([0, *sizes])}
        (new / _TABLES).write_bytes(arrays_as_bytes(tables))
        if index.bm25:
            index.bm25.save(new / _BM25, show_progress=False)
        own = sorted(path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file())
        manifest = {
            "format": FORMAT,
            "textassay": VERSION,
            "listing": listing,
            "sources": _digests(Path(), files),
            "own": _digests(new, own),
            "notes": notes,
        }
        (new / _MANIFEST).write_text(json.dumps(manifest), "ascii")


def load_index(
    folder: Path, listing: Mapping[str, list[str]]
) -> tuple[Index, dict[str, Any]] | None:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        is_current = (
            (manifest["format"], manifest["textassay"]) == (FORMAT, VERSION)
            and manifest["listing"] == listing
            and manifest["sources"] == _digests(Path(), manifest["sources"])
            and manifest["own"] == _digests(folder, manifest["own"])
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None
    if not is_current:
        return None
    tables = arrays_in(mapped(folder / _TABLES))
    bm25 = None
    if (folder / _BM25).exists():
        bm25 = bm25s.BM25.load(folder / _BM25, mmap=True, show_progress=False)
    documents = _StoredDocuments(folder / _TEXTS, tables.pop("bounds"))
    return Index(documents, tables, bm25), manifest["notes"]


class _StoredDocuments(Sequence[Document]):
    def __init__(self, path: Path, bounds: Array) -> None:
        self._bounds, self._data = bounds, mapped(path)

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, number: Any) -> Any:
        stored = json.loads(self._data[self._bounds[number] : self._bounds[number + 1]])
        return Document(
            stored["text"],
            stored["id"],
            Origin(**stored["origin"]),
            tuple(Region(**region) for region in stored["regions"]),
            sha256=stored["sha256"],
            places=tuple(Place(**place) for place in stored["places"]),
        )


def _stored(document: Document) -> bytes:
    return json.dumps(asdict(document), default=str).encode("ascii") + b"\n"


def _digests(root: Path, names: Iterable[str]) -> dict[str, str | None]:
    return {name: _digest(root / name) for name in sorted(names)}


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
