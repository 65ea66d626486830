"""What a Dask worker does: examine one shard, with models that it loads once."""

import hashlib
import json
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from textassay.api.examiner import Examiner
from textassay.core.document import Document, Unreadable
from textassay.core.errors import UsageError
from textassay.core.version import VERSION
from textassay.io.given import SIDE_INPUTS, side_reading, with_inputs_read
from textassay.io.settings import Settings
from textassay.report.records import render_jsonl
from textassay.screen.folder import Entry
from textassay.screen.isolation import IsolatedReader
from textassay.screen.units import Unit, locate

# These may go otherwise another time, so a rerun tries again.
_PASSING = ("unreadable", "timeout", "password_required")

_here = threading.local()


@dataclass(frozen=True, slots=True)
class Task:
    """`options` are the command's, in JSON. `run` tells this run from others on one cluster."""

    options: str
    settings: Settings
    time_limit: float
    run: str


@lru_cache(maxsize=1)
def prepared(task: Task) -> tuple[Examiner, dict[str, str]]:
    """With the versions of everything that decides a finding."""
    named = json.loads(task.options)
    examiner = Examiner(**with_inputs_read(named, task.settings))
    versions = {"textassay": VERSION} | {model.name: model.version for model in examiner.models}
    for name in named.keys() & {*SIDE_INPUTS, "phrases"}:
        digest = hashlib.sha256()
        for path in map(Path, side_reading(named[name], task.settings).paths):
            digest.update(path.read_bytes() if path.is_file() else b"")
        versions[f"--{name}"] = digest.hexdigest()[:12]
    return examiner, versions


def check_versions(task: Task, expected: dict[str, str]) -> None:
    own = prepared(task)[1]
    for name in sorted(expected.keys() | own.keys()):
        if own.get(name) != expected.get(name):
            raise UsageError(
                f"A worker has {name} {own.get(name)}, and this machine {expected.get(name)}. "
                "Install the same on every worker."
            )


def examine_shard(
    task: Task, expected: dict[str, str], units: Sequence[Unit], url: str
) -> list[Entry]:
    """Write the reports at `url`, and say which unit gave how many."""
    check_versions(task, expected)
    reader = vars(_here).setdefault("reader", IsolatedReader())
    entries: list[Entry] = []

    def documents() -> Iterator[Document | Unreadable]:
        for unit in units:
            count, is_final = 0, not unit.refusal
            for document in islice(
                reader.read(unit, task.settings, task.time_limit), unit.turn, None, unit.turns
            ):
                count += 1
                is_final &= not (
                    isinstance(document, Unreadable) and document.error.code in _PASSING
                )
                yield document
            entries.append(Entry(unit.key if is_final else "", unit.root, unit.url, count))

    files: Any
    files, path = locate(url)
    with files.open(path, "wb") as file:
        for line in render_jsonl(prepared(task)[0].reports(documents())):
            file.write(line.encode())
    return entries
