"""The recipes for `machine_text`, fast and deep."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from textassay.checks.deep import DeepMachineWording
from textassay.checks.machine_text import MachineWording, doublings, handicap
from textassay.estimators.deep import DeepClassifier
from textassay.estimators.trace import Trace, trace
from textassay.estimators.wording import WordingClassifier
from textassay.runtime.catalogue import EMBEDDING, LANGUAGE_PAIR
from textassay.store.folder import Card
from textassay.text.arrays import Array
from textassay.text.view import View
from textassay.train import machine_corpora as corpora
from textassay.train.calibrating import calibration, measure_innocent
from textassay.train.checkpoints import checkpoint, in_saved_batches
from textassay.train.credits import credit
from textassay.train.machine_encoder import tuned_adapter
from textassay.train.measuring import flagged_by_kind
from textassay.train.samples import Sample, bucket, prose, views

W = TypeVar("W", bound=WordingClassifier)

# Longer texts come from so few sources that a band of their own would get too low a threshold.
_BANDS = [50, 100, 200]
_POPULATION = "human texts from unseen sources"
_TAIL, _RISE_MARGIN = 0.97, 1.5
_DEEP_WORDS = 300
_DEEP_TEXTS = {"human": 85, "machine": 150}
_HEAD_SPANS = (20, 40, 80, 160)

_LIMITS = [
    "It misses much machine text, above all from raw language models and after rewriting.",
    "A machine passage within human text is often missed, and needs about 100 words.",
    "Human text that a model rewrote heavily may be flagged.",
    "False alarms may be higher on a kind of writing unlike any that was measured.",
    "English prose of 50 words or more.",
]


def build(data: Path, folder: Path) -> Card:
    # These are rewrites of human texts, and would teach that a polished text is a machine's.
    folds = [
        [s for s in fold if (s.kind, s.label) != ("l2r", "machine")]
        for fold in corpora.training_folds(data)
    ]
    polished = corpora.polish_for_training(data)
    always = corpora.published(data, corpora.ALWAYS_TRAINED) + polished
    trained = {sample.group for sample in polished}
    shipped = _detector([*always, *chain(*folds)])
    untrained = prose(corpora.published(data, corpora.CALIBRATION_CORPORA), _BANDS[0])
    left_out = ((_detector(always + corpora.all_but(folds, fold)), _human(fold)) for fold in folds)
    measured = measure_innocent(chain(left_out, [(shipped, untrained)]), _BANDS)
    _save(shipped, folder, ((m.trace, words, kind) for m, words, kind in measured), _BANDS)
    return Card(
        "Logistic regression on word 1-3-grams and character 5-grams, blind to spacing, dashes, "
        "Markdown, numbers, look-alike letters and a chatbot's preamble.",
        credit("training and calibration", " ".join(corpora.FOLDS).split())
        + credit("training", [corpora.ALWAYS_TRAINED, corpora.POLISHED])
        + credit("calibration", corpora.CALIBRATION_CORPORA.split())
        + credit("figures only", corpora.TEST_SOURCES.split()),
        corpora.LICENCES,
        "By source and prompt. Thresholds come from four folds of sources, each scored by a model "
        "trained without it, and from four human corpora that no model trained on. These figures "
        "are on sources that neither training nor calibration saw, as published.",
        flagged_by_kind(
            folder,
            [s for s in corpora.published(data, corpora.TEST_SOURCES) if s.group not in trained],
        ),
        _LIMITS,
    )


def build_deep(data: Path, folder: Path) -> Card:
    folds = corpora.training_folds(data)
    training, held_out = corpora.all_but(folds, folds[-1]), deep_samples(data, folds[-1])
    estimator = _fit(DeepClassifier, corpora.published(data, corpora.ALWAYS_TRAINED) + training)
    estimator.adapt(tuned_adapter(EMBEDDING, training, checkpoint("encoder.pt")))
    evidence = in_saved_batches("deep-evidence", views(held_out), estimator.all_evidence)
    estimator.fit_head(*_spans(held_out, evidence))

    def openings() -> Iterator[tuple[Trace, int, str]]:
        """A language model reads from the left, so one pass serves every length."""
        random = np.random.default_rng(0)
        for sample, rows in zip(held_out, evidence, strict=True):
            words = sample.view.words
            if sample.label == "human":
                yield trace(rows, estimator.weigh), len(words), sample.kind
                for low, high in (pair for pair in pairwise(_BANDS) if pair[1] <= len(words)):
                    length = int(random.integers(low, high))
                    tokens = sample.view.wording.starts.searchsorted(words.starts[length])
                    yield trace(rows[:tokens], estimator.weigh), length, sample.kind

    _save(DeepMachineWording(estimator), folder, openings(), _BANDS)
    return Card(
        f"Weighs three signals: n-grams; {EMBEDDING} with a tuned adapter; and curvature, "
        f"Binoculars and log-rank from {' and '.join(LANGUAGE_PAIR)}.",
        credit("training", " ".join([*corpora.FOLDS[:-1], corpora.ALWAYS_TRAINED]).split())
        + credit("weighing and calibration", sorted({sample.kind for sample in held_out})),
        f"{corpora.LICENCES} The base models (MIT and Apache-2.0) are downloaded, not shipped.",
        "By source and prompt. The signals are weighed, and thresholds set, on sources that their "
        "training never saw. `textassay bench machine-text --depth deep` measures on yet others.",
        {"texts that weighed the signals": f"{len(held_out):,}"},
        [*_LIMITS, f"Thresholds are measured up to {_DEEP_WORDS} words, and extrapolated beyond."],
    )


def deep_samples(data: Path, fold: Sequence[Sample]) -> list[Sample]:
    """Language models are slow, so a few openings from each source, the longer ones first."""
    cells: dict[tuple[str, str], list[Sample]] = {}
    others = corpora.published(data, corpora.CALIBRATION_CORPORA)
    for sample in chain(fold, prose(others, _BANDS[0])):
        cells.setdefault((sample.kind, sample.label), []).append(sample)

    def order(sample: Sample) -> tuple[bool, int]:
        is_short = sample.label == "human" and sample.view.word_count < _BANDS[-1]
        return is_short, bucket(sample.view.document.id, 1 << 30)

    chosen = (
        s for (_, label), own in cells.items() for s in sorted(own, key=order)[: _DEEP_TEXTS[label]]
    )
    return [replace(sample, view=_opening(sample.view)) for sample in chosen]


def _opening(view: View) -> View:
    if view.word_count <= _DEEP_WORDS:
        return view
    _, end = view.nearest_sentences(0, view.words.ends[_DEEP_WORDS])
    return View(view.normalised.text[:end])


def _spans(samples: Sequence[Sample], evidence: Sequence[Array]) -> tuple[Array, Array]:
    """The whole of each text and a stretch of each size, with their labels."""
    random = np.random.default_rng(0)
    sums = []
    for rows in evidence:
        starts = (random.integers(max(1, len(rows) - size)) for size in _HEAD_SPANS)
        stretches = (rows[at : at + size] for at, size in zip(starts, _HEAD_SPANS, strict=True))
        sums += [stretch.sum(axis=0, dtype=float) for stretch in (rows, *stretches)]
    is_machine = np.repeat([s.label == "machine" for s in samples], 1 + len(_HEAD_SPANS))
    return np.array(sums), is_machine


def _human(samples: Iterable[Sample]) -> list[Sample]:
    return [sample for sample in samples if sample.label == "human"]


def _fit(kind: type[W], training: Sequence[Sample]) -> W:
    labels = [sample.label for sample in training]
    return kind(least_windows=5).fit(views(training), labels, corpora.weights(training))


def _detector(training: Sequence[Sample]) -> MachineWording:
    return MachineWording(_fit(WordingClassifier, training), handicap=[0, 0])


def _save(
    detector: MachineWording,
    folder: Path,
    human: Iterable[tuple[Trace, int, str]],
    bands: list[int],
) -> None:
    """Handicap the strongest stretch so that it and the whole share the false alarms."""
    rows = [(t.whole, t.strongest[0], t.tokens, words, kind) for t, words, kind in human]
    wholes, stretches = np.array([row[:2] for row in rows if abs(doublings(row[2])) < 0.6]).T
    edge = np.quantile(stretches, _TAIL)
    # Twice the length gives twice the tries, which an exponential tail turns into a fixed rise.
    scale = float(np.mean(stretches[stretches > edge] - edge))
    base = float(edge - np.quantile(wholes, _TAIL))
    detector.settings["handicap"] = setting = [base, _RISE_MARGIN * math.log(2) * scale]
    scores = (
        (max(whole, stretch - handicap(setting, tokens)), words, kind)
        for whole, stretch, tokens, words, kind in rows
    )
    detector.save(folder, calibration(scores, bands, _POPULATION, None))
