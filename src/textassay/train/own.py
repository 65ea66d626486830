"""Train or recalibrate a check on a user's own texts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from textassay.checks.detector import AnyDetector
from textassay.checks.selection import select_detectors
from textassay.core.catalogue import LABELS
from textassay.core.document import Document
from textassay.core.errors import UsageError
from textassay.stats.calibration import Calibration
from textassay.stats.intervals import describe_share, percent, wilson_interval
from textassay.store.folder import FILES, Card, save_card
from textassay.store.replacing import check_replaceable, replacing
from textassay.text.view import View, gather
from textassay.train.calibrating import calibrate
from textassay.train.new_generator import with_new_generator
from textassay.train.samples import Sample, views

_LEAST_TEXTS, _FOLDS = 20, 5


@dataclass(frozen=True, slots=True)
class Request:
    """`generator` names what a `generated_paper` model learns."""

    check: str
    folder: Path
    false_alarms: float | None = None
    depth: str | None = None
    generator: str = "your generator"


def train(documents: Iterable[Document], request: Request) -> Card:
    check_replaceable(request.folder, FILES, "--out")
    (shipped,) = select_detectors([request.check], None, [], request.depth)
    shipped.require()
    innocent, guilty, figures = _sorted(documents, request.check, shipped.calibration.bands[0])
    if request.check == "generated_paper" and guilty:
        detector: AnyDetector = with_new_generator(shipped, request.generator, guilty)
        done = f"The shipped model, which has also learned {request.generator}."
        if len(innocent) < _LEAST_TEXTS:
            figures["false alarms"] = (
                f"unmeasured; add {_LEAST_TEXTS} or more human papers to measure them"
            )
            return _save(detector, request.folder, done, figures)
        folds = [(detector, innocent)]
    elif guilty:
        if request.depth == "deep":
            raise UsageError("The deep model can only be recalibrated. Give it human texts alone.")
        detector, done = _fitted(shipped, innocent + guilty), "Trained on the texts given."
        folds = _cross_validated(shipped, innocent + guilty)
    else:
        detector, done = copy(shipped), "The shipped model, recalibrated to the texts given."
        folds = [(detector, innocent)]

    label = LABELS[request.check][0]
    held_out = [(own, [s for s in fold if s.label == label]) for own, fold in folds]
    bands = _bands(shipped.calibration.bands, innocent)
    calibration = calibrate(held_out, bands, f"of your {label} texts", shipped.calibration.floor)
    rate = _vouched_rate(calibration, request.false_alarms, figures)
    detector.calibration = calibration
    detector.settings = {**detector.settings, "rate": rate, "is_measured": True}
    if len(folds) > 1:
        figures["caught, when left out of training"] = _caught(folds, calibration, rate, label)
    return _save(detector, request.folder, done, figures)


def _sorted(
    documents: Iterable[Document], check: str, least_words: int
) -> tuple[list[Sample], list[Sample], dict[str, str]]:
    """The usable innocent and guilty texts, each once. If none has a label, all share one."""
    innocent, guilty = LABELS[check]
    given = list(documents)
    labels = [(document.label or "").strip().lower() for document in given]
    if not any(labels):
        labels = [guilty if check == "generated_paper" else innocent] * len(given)
    counts = Counter(labels)
    told = ", ".join(f"{count:,} {label or 'without a label'}" for label, count in counts.items())
    if counts.keys() - {innocent, guilty, "mixed"}:
        raise UsageError(
            f"The labels for {check} are {innocent} and {guilty}. The data has {told}."
        )

    samples = [
        Sample(
            _written(d, label, least_words),
            guilty if label == "mixed" else label,
            d.source or "all",
            d.group or d.author or f"\0{number}",
        )
        for number, (d, label) in enumerate(zip(given, labels, strict=True))
        if label != "mixed" or d.annotations.get("spans")
    ]
    gather(views(samples))
    # A small grammar's text may be too repetitive to pass for prose.
    fit = (
        s
        for s in samples
        if s.view.word_count >= least_words and (s.label == "generated" or s.view.form == "prose")
    )
    usable = list({sample.view.words.ids.tobytes(): sample for sample in fit}.values())
    kept = {label: [s for s in usable if s.label == label] for label in (innocent, guilty)}
    needed = [innocent]
    if counts[guilty] or kept[guilty]:
        needed = [guilty] if check == "generated_paper" else [innocent, guilty]
    for label in needed:
        if len(kept[label]) < _LEAST_TEXTS:
            raise UsageError(
                f"Training {check} needs {_LEAST_TEXTS} different {label} texts, of English prose "
                f"and {least_words} words or more, and has {len(kept[label])}. The data has "
                f"{told or 'no texts'}."
            )
    figures = {f"{label} texts": f"{len(own):,}" for label, own in kept.items() if own}
    if skipped := len(given) - len(usable):
        figures["skipped as repeated, short, not English prose, or mixed without spans"] = (
            f"{skipped:,}"
        )
    return kept[innocent], kept[guilty], figures


def _written(document: Document, label: str, least_words: int) -> View:
    """Of a mixed text, the altered `spans` if they are long enough to judge, and else the whole."""
    if label != "mixed":
        return View(document)
    try:
        part = View(
            " ".join(document.text[start:end] for start, end in document.annotations["spans"])
        )
    except (TypeError, ValueError):
        raise UsageError(f"{document.id}: its `spans` must be a list like [[0, 120]].") from None
    return part if part.word_count >= least_words else View(document)


def _fitted(shipped: AnyDetector, samples: Sequence[Sample]) -> AnyDetector:
    estimator = type(shipped.estimator)(**shipped.estimator.get_params() | {"least_windows": 2})
    is_guilty = [sample.label == LABELS[shipped.check][1] for sample in samples]
    if all(is_guilty) or not any(is_guilty):
        raise UsageError("The texts of one label all share a `group`, so none can be held out.")
    return type(shipped)(estimator.fit(views(samples), is_guilty), **shipped.settings)


def _cross_validated(
    shipped: AnyDetector, samples: Sequence[Sample]
) -> list[tuple[AnyDetector, list[Sample]]]:
    groups = dict.fromkeys(sample.group for sample in samples)
    fold_of = {group: number % _FOLDS for number, group in enumerate(groups)}
    return [
        (
            _fitted(shipped, [s for s in samples if fold_of[s.group] != fold]),
            [s for s in samples if fold_of[s.group] == fold],
        )
        for fold in range(min(_FOLDS, len(groups)))
    ]


def _bands(shipped: list[int], innocent: Sequence[Sample]) -> list[int]:
    """The last band, which has no end, must hold most of the texts."""
    lengths = sorted(sample.view.word_count for sample in innocent)
    return [band for band in shipped if band <= lengths[len(lengths) // 10]]


def _vouched_rate(calibration: Calibration, asked: float | None, figures: dict[str, str]) -> float:
    texts = min(calibration.band_sizes)
    least = wilson_interval(0, texts)[1] * 1.001
    figures["lowest false-alarm rate that so many texts can vouch for"] = percent(least)
    if asked and asked < least:
        raise UsageError(
            f"{texts:,} texts can vouch for false alarms of {percent(least)}, not "
            f"{percent(asked)}. "
            f"That takes at least {round(4 / asked):,} texts. Add some, or raise --false-alarms."
        )
    rate = asked or max(0.01, least)
    figures["false-alarm rate that the model keeps"] = percent(rate)
    return rate


def _caught(
    folds: Sequence[tuple[AnyDetector, list[Sample]]],
    calibration: Calibration,
    rate: float,
    innocent: str,
) -> str:
    outcomes = []
    for detector, fold in folds:
        detector.calibration = calibration
        outcomes += [
            f.outcome for f in detector.examine(views(s for s in fold if s.label != innocent), rate)
        ]
    return describe_share(outcomes.count("found"), len(outcomes))


def _save(detector: AnyDetector, folder: Path, summary: str, figures: dict[str, str]) -> Card:
    card = Card(
        summary,
        ["The texts given to `textassay train`."],
        "It holds hashes and weights, and no text. Parts of a shipped model keep its terms.",
        "Thresholds come from innocent texts that the scoring model never trained on.",
        figures,
        ["Its false-alarm rate holds for texts like those given."],
    )
    with replacing(folder) as new:
        detector.save(new, detector.calibration)
        save_card(new, card)
    return card
