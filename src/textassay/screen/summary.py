"""`summary.parquet`, and the counts and strongest findings for `index.html`."""

import heapq
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

from textassay.core.catalogue import CHECKS
from textassay.core.document import Origin
from textassay.report.tally import Tally
from textassay.screen.units import open_url

# A score, the document's id and place, and the summary.
Strong: TypeAlias = tuple[float, str, str, str]

SCHEMA = pa.schema(
    [
        *(
            (name, pa.string())
            for name in ("id", "path", "member", "sha256", "language", "error", "message")
        ),
        *((name, pa.int64()) for name in ("row", "words", "tool_marks")),
        *((f"{check}_outcome", pa.string()) for check in CHECKS),
        *((f"{check}_score", pa.float64()) for check in CHECKS),
    ]
)
_SHOWN, _GROUP_ROWS = 50, 10_000


@dataclass(slots=True)
class Digest:
    tally: Tally = field(default_factory=Tally)
    errors: Counter[str] = field(default_factory=Counter)
    strongest: dict[str, list[Strong]] = field(
        default_factory=lambda: {k: [] for k in (*CHECKS, "marks")}
    )

    def merge(self, other: "Digest") -> None:
        self.tally.merge(other.tally)
        self.errors += other.errors
        for check, own in self.strongest.items():
            own[:] = heapq.nlargest(_SHOWN, own + other.strongest[check])


def summarise(url: str) -> tuple[Any, Digest]:
    digest = Digest()
    with open_url(url) as lines:
        rows = [_row(json.loads(line), digest) for line in lines]
    return pa.Table.from_pylist(rows, SCHEMA), digest


def write_summary(summaries: Iterable[tuple[Any, Digest]], file: Any) -> Digest:
    whole, waiting = Digest(), []
    with pq.ParquetWriter(file, SCHEMA) as writer:
        for table, digest in summaries:
            whole.merge(digest)
            waiting.append(table)
            if sum(map(len, waiting)) >= _GROUP_ROWS:
                writer.write_table(pa.concat_tables(waiting))
                waiting = []
        writer.write_table(pa.concat_tables([SCHEMA.empty_table(), *waiting]))
    return whole


def _row(report: dict[str, Any], digest: Digest) -> dict[str, Any]:
    document, error = report["document"], report["error"]
    row = {**document, **document["origin"]}
    digest.tally.documents += 1
    if error:
        row |= {"error": error["code"], "message": error["message"]}
        digest.tally.unreadable += 1
        digest.errors[error["code"]] += 1
    for finding in report["findings"]:
        check, outcome, alarms = finding["check"], finding["outcome"], finding["false_alarms"]
        marks = sum(passage["label"] == "tool_mark" for passage in finding["passages"])
        row |= {f"{check}_outcome": outcome, f"{check}_score": finding["score"]}
        row["tool_marks"] = row.get("tool_marks", 0) + marks
        digest.tally.checks[check].add(
            outcome, alarms and alarms["rate"], alarms and alarms["interval"][1], marks
        )
        for name, score, is_shown in (
            (check, finding["score"], outcome == "found"),
            ("marks", marks, marks),
        ):
            if is_shown:
                place = Origin(**document["origin"]).describe()
                digest.strongest[name].append((score, document["id"], place, finding["summary"]))
    # Parquet cannot hold the surrogates that stand for the bad bytes of a file's name.
    for name in ("id", "path", "member", "message"):
        if (text := row.get(name)) and not text.isascii():
            row[name] = text.encode(errors="backslashreplace").decode()
    return row
