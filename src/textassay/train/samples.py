"""Labelled texts, and the stable splits that keep a writer, prompt or source on one side."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from textassay.core.document import Document
from textassay.io.datasets import Row, load_rows
from textassay.text.structure import with_structure
from textassay.text.view import View, gather


@dataclass(frozen=True, slots=True)
class Sample:
    """`kind` names the population that false alarms are counted in. No split divides a `group`."""

    view: View
    label: str
    kind: str
    group: str


def samples(rows: Iterable[Row], label: str, kind: str) -> list[Sample]:
    return [
        Sample(
            View(with_structure(Document(row["text"], str(row["id"])))),
            label,
            kind,
            f"{kind}/{row['author']}" if row.get("author") else str(row.get("group", row["id"])),
        )
        for row in rows
    ]


def bucket(name: str, buckets: int) -> int:
    return zlib.crc32(name.encode()) % buckets


def shuffled(rows: Iterable[Row]) -> list[Row]:
    """In an order fixed by the ids."""
    return sorted(rows, key=lambda row: bucket(str(row["id"]), 1 << 30))


def prose(candidates: Iterable[Sample], least_words: int) -> list[Sample]:
    """Those that a check would give a verdict on."""
    candidates = list(candidates)
    gather(views(candidates))
    return [s for s in candidates if s.view.word_count >= least_words and s.view.form == "prose"]


def human_rows(data: Path, source: str, domain: str | None = None) -> list[Row]:
    """The human texts of one source in `machine-text`."""
    rows = load_rows(data, f"machine-text/{source}")
    return [row for row in rows if row["label"] == "human" and domain in (None, row["domain"])]


def views(chosen: Iterable[Sample]) -> list[View]:
    return [sample.view for sample in chosen]
