"""`screen` beside `examine`, on one worker and on two, and at two sizes."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from textassay.bench.layout import table
from textassay.bench.racing import textassay
from textassay.bench.workloads import save, scratch
from textassay.io.datasets import load_rows


def run(data: Path, rows: int = 100_000) -> Iterator[str]:
    abstracts = load_rows(data, "claims/scifact_corpus")
    lines = []
    with scratch() as folder:
        for size, workers in ((rows, 0), (rows, 1), (rows, 2), (rows // 10, 2)):
            path = save(folder / f"{size}.jsonl", islice(cycle(abstracts), size))
            out = folder / f"{size}-{workers}"
            name, job = "examine", textassay("examine", path, "--format", "jsonl")
            if workers:
                name = f"screen --workers {workers}"
                job = textassay("screen", path, "--out", out, "--workers", str(workers))
            cpu, wall, megabytes = job()
            lines.append(
                (
                    name,
                    f"{size:,}",
                    f"{cpu:.1f}",
                    f"{wall:.1f}",
                    f"{size / wall:,.0f}",
                    f"{megabytes:.0f}",
                )
            )
    yield table(
        "Abstracts of about 200 words, in one file.",
        ("Command", "Documents", "CPU s", "Wall s", "A second", "Peak MB of the largest process"),
        lines,
    )
