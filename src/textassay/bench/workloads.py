"""The files that the timings read. Profile on other corpora, so that nothing is tuned to these."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, cycle, islice
from pathlib import Path

from textassay.io.datasets import Row, load_rows
from textassay.train.machine_corpora import PAPERS, TEST_SOURCES, source_rows
from textassay.train.samples import shuffled

# Each file's name, and what to call it in a table.
SIZES = {
    "short.txt": "1,000 words",
    "novel.txt": "200,000 words",
    "many.jsonl": "10,000 texts",
    "draft.txt": "150 words",
    "chapter.txt": "3,000 words",
    "few.jsonl": "10 texts",
    "hundred.jsonl": "100 texts",
    "shelf.jsonl": "100 excerpts of novels",
    "authors.jsonl": "2,000 texts",
    "articles.jsonl": "8 articles",
}
_MORE_SOURCES = "realdet-sample", "cogfingerprint", "argugpt"


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def save(path: Path, rows: Iterable[Row]) -> Path:
    kept = ({name: row.get(name) for name in ("text", "author", "label")} for row in rows)
    path.write_text("".join(json.dumps(row) + "\n" for row in kept), "ascii")
    return path


def opening(text: str, words: int) -> str:
    """With its line breaks."""
    return text.removesuffix("".join(text.split(maxsplit=words)[words:]))


def mixed_texts(data: Path, count: int) -> list[Row]:
    """Essays, answers, reviews and posts, by people and by machines."""
    sources = [name for name in (*TEST_SOURCES.split(), *_MORE_SOURCES) if name not in PAPERS]
    rows = (row for source in sources for row in source_rows(data, source))
    return list(
        islice(cycle(shuffled(r for r in rows if r["label"] in ("human", "machine"))), count)
    )


def long_text(data: Path, words: int) -> str:
    excerpts = (row["text"] for row in reversed(load_rows(data, "novels-english/documents")))
    return opening("\n\n".join(excerpts), words)


def write_workloads(data: Path, folder: Path) -> None:
    """Those of `SIZES`; `known.jsonl`, by 48 writers; `writer.jsonl`, by one; and `source.txt`."""
    many, essays = mixed_texts(data, 10_000), load_rows(data, "machine-text/uppsala-essays")
    known = [row for row in load_rows(data, "riddell-juola/documents") if row["split"] == "train"]
    reports = load_rows(data, "news/seesaw_events")
    draft, source = [row["text"] for row in reports if row["event"] == reports[0]["event"]][:2]
    texts = {
        "short.txt": opening("\n\n".join(row["text"] for row in essays[:3]), 1000),
        "novel.txt": long_text(data, 200_000),
        "chapter.txt": long_text(data, 3000),
        "draft.txt": opening(draft, 150),
        "source.txt": opening(source, 600),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    novels = load_rows(data, "novels-english/documents")
    writers = chain(known, load_rows(data, "reuters-c50/documents")[::-3])
    for name, rows in {
        "many": many,
        "few": many[:10],
        "hundred": many[:100],
        "known": known,
        "writer": [row for row in known if row["author"] == known[0]["author"]],
        "shelf": novels,
        "authors": islice(writers, 2000),
        "articles": islice((row for row in reports if len(row["text"].split()) > 700), 8),
    }.items():
        save(folder / f"{name}.jsonl", rows)
