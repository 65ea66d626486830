"""What ten times the input costs, in time and in memory."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from textassay.bench.layout import table
from textassay.bench.racing import Runner, best_of, textassay
from textassay.bench.workloads import long_text, mixed_texts, opening, save, scratch
from textassay.io.datasets import load_rows

_WORDS, _TEXTS = 100_000, 1000
_SHAPES: dict[str, Callable[[str], str]] = {
    "prose": str,
    "no spaces": lambda text: "".join(text.split()),
    "letters alone": lambda text: re.sub(r"[\W\d_]+", "", text),
    "no full stops": lambda text: " ".join(re.sub(r"[.!?]", "", text).split()),
}
_COMMANDS = {
    "examine": "examine FILE --only generated_paper,machine_text,disguise --html out.html",
    "knn": "examine FILE --only generated_paper --method knn",
    "attribute": "attribute FILE --known known.jsonl",
    "verify": "verify FILE --known writer.jsonl",
    "extract": "extract FILE --format jsonl",
}


def run(data: Path) -> Iterator[str]:
    with scratch() as folder:
        known = load_rows(data, "federalist/documents")
        save(folder / "known.jsonl", known)
        save(folder / "writer.jsonl", (row for row in known if row["author"] == "Madison"))
        rows = [
            _row(name, shape, *(_command(command, path) for path in paths))
            for shape, paths in _inputs(data, folder)
            for name, command in _COMMANDS.items()
        ]
        stories = load_rows(data, "reuters-c50/documents")
        corpora = save(folder / "tenth.jsonl", stories[::10]), save(folder / "all.jsonl", stories)
        asking = (_command("attribute writer.jsonl --known FILE", path) for path in corpora)
        rows.append(_row("attribute", "known texts, from 500", *asking))
    yield table(
        f"""Whole commands, start-up included, on {_WORDS:,} words or {_TEXTS:,} texts and then on
        ten times as many.""",
        ("Job", "Input", "CPU s", "Tenfold", "Growth", "Peak MB", "Tenfold", "Growth"),
        rows,
    )


def _inputs(data: Path, folder: Path) -> Iterator[tuple[str, list[Path]]]:
    whole, texts = long_text(data, 10 * _WORDS), mixed_texts(data, 10 * _TEXTS)
    paths = [folder / "small.txt", folder / "large.txt"]
    for shape, reshape in _SHAPES.items():
        for path, text in zip(paths, (opening(whole, _WORDS), whole), strict=True):
            path.write_text(reshape(text), "utf-8")
        yield shape, paths
    yield (
        "many texts",
        [save(folder / "small.jsonl", texts[:_TEXTS]), save(folder / "large.jsonl", texts)],
    )


def _command(command: str, path: Path) -> Runner:
    words = command.replace("FILE", path.name).split()
    return textassay(*(path.parent / word if "." in word else word for word in words))


def _row(name: str, shape: str, small: Runner, large: Runner) -> tuple[str, ...]:
    one, ten = best_of(small, large)
    return (
        *(name, shape, f"{one.cpu:.2f}", f"{ten.cpu:.2f}", f"{ten.cpu / one.cpu:.1f}x"),
        *(
            f"{one.megabytes:,.0f}",
            f"{ten.megabytes:,.0f}",
            f"{ten.megabytes / one.megabytes:.1f}x",
        ),
    )
