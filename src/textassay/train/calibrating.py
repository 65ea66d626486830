"""Score innocent texts, at every length, with detectors that never saw them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from textassay.checks.detector import AnyDetector
from textassay.stats.calibration import Calibration
from textassay.text.arrays import compact
from textassay.text.view import View
from textassay.train.samples import Sample

_BATCH = 256


class Innocent(NamedTuple):
    measurement: Any
    words: int
    kind: str


def calibrate(
    held_out: Iterable[tuple[AnyDetector, Sequence[Sample]]],
    bands: list[int],
    population: str,
    floor: float | None = None,
) -> Calibration:
    """`held_out` pairs each detector with innocent texts that it was not trained on."""
    rows = [(m.score, words, kind) for m, words, kind in measure_innocent(held_out, bands)]
    return calibration(rows, bands, population, floor)


def measure_innocent(
    held_out: Iterable[tuple[AnyDetector, Sequence[Sample]]], bands: list[int]
) -> Iterator[Innocent]:
    random = np.random.default_rng(0)
    for detector, innocent in held_out:
        pieces = ((v, s.kind) for s in innocent for v in _at_each_length(s.view, bands, random))
        while batch := list(islice(pieces, _BATCH)):
            measured = detector.measure([view for view, _ in batch])
            for (view, kind), measurement in zip(batch, measured, strict=True):
                yield Innocent(measurement, view.word_count, kind)


def calibration(
    rows: Iterable[tuple[float, int, str]], bands: list[int], population: str, floor: float | None
) -> Calibration:
    """Each row is an innocent text's score, its words and its kind."""
    scores, words, kinds = zip(*(row for row in rows if not np.isnan(row[0])), strict=True)
    names, indices = np.unique(kinds, return_inverse=True)
    return Calibration(
        np.array(scores),
        np.array(words, dtype=np.uint32),
        compact(indices),
        names.tolist(),
        bands,
        population,
        floor,
    )


def _at_each_length(view: View, bands: list[int], random: np.random.Generator) -> Iterator[View]:
    """The text, and one excerpt of whole sentences for each band below its own."""
    words = view.words
    if len(words) >= bands[0]:
        yield view
    for low, high in pairwise(bands):
        if len(words) >= high:
            length = int(random.integers(low, high))
            first = int(random.integers(len(words) - length + 1))
            start, end = view.nearest_sentences(words.starts[first], words.ends[first + length - 1])
            excerpt = View("\n\n".join(s.of(view.document.text) for s in view.original(start, end)))
            if low <= excerpt.word_count < high and excerpt.form == "prose":
                yield excerpt
