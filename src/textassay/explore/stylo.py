"""Read and write the files that stylo does."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from textassay.core.errors import UsageError
from textassay.explore.counting import Frequencies
from textassay.io.decoding import read_text
from textassay.report.safe import cell
from textassay.text.arrays import Array

_TABLE = re.compile(rb'(?:\xef\xbb\xbf)?(?:"[^"\n]+"[ \t]*){2,}\r?\n"[^"\n]+"[ \t]+[\d.]')
_NEIGHBOURS = 3


def read_frequencies(given: str) -> Frequencies | None:
    """None if this is not stylo's table of frequencies."""
    if not (path := Path(given)).is_file():
        return None
    with path.open("rb") as file:
        if not _TABLE.match(file.read(1 << 20)):
            return None
    lines = [line.strip().replace("\t", " ") for line in read_text(path, str(path)).splitlines()]
    names, *rows = csv.reader(lines, delimiter=" ", skipinitialspace=True)
    words, percents = [], []
    for number, row in ((number, row) for number, row in enumerate(rows, start=2) if row):
        try:
            values = np.array(row[1:], dtype=float).reshape(len(names))
            percents.append(np.asarray_chkfinite(values))
        except ValueError:
            raise UsageError(
                f"{path}, line {number}: expected a word and {len(names)} numbers."
            ) from None
        words.append(row[0])
    return Frequencies(
        names, [name.partition("_")[0] for name in names], words, np.array(percents).T
    )


def read_wordlist(path: Path) -> list[str]:
    lines = (
        line.strip().lower().replace("'", "^") for line in read_text(path, str(path)).splitlines()
    )
    return [line for line in lines if line and not line.startswith("#")]


def table(rows: Sequence[str], columns: Sequence[str], values: Array) -> str:
    """As R writes it: the header is one field short."""
    lines = [" ".join(map(_quoted, columns))]
    for name, row in zip(rows, values, strict=True):
        # Most frequencies are zero, and spelling a number is slow.
        cells = np.full(len(row), "0", dtype=object)
        cells[row != 0] = list(map(repr, row[row != 0].tolist()))
        lines.append(" ".join([_quoted(name), *cells]))
    return "\n".join([*lines, ""])


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def edges(names: Sequence[str], distances: Array) -> str:
    """For Gephi: each text gives 3, 2 and 1 to its nearest, and the two directions are added."""
    weights = np.zeros(distances.shape, dtype=int)
    nearest = (distances + np.diag(np.full(len(names), np.inf))).argsort(axis=1, kind="stable")
    for rank in range(min(_NEIGHBOURS, len(names) - 1)):
        weights[np.arange(len(names)), nearest[:, rank]] = _NEIGHBOURS - rank
    weights = weights + weights.T
    rows = (
        (cell(names[a]), cell(names[b]), weights[a, b], "undirected")
        for a, b in np.argwhere(weights)
    )
    return comma_separated([("Source", "Target", "Weight", "Type"), *rows])


def comma_separated(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
