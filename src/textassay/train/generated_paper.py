"""Recipes for `generated_paper`."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from textassay.checks.generated_paper import GeneratedPaper
from textassay.checks.mean_dependency import DistanceBasedOutliers, NearestChunks
from textassay.estimators import MeanDependencyDBO, MeanDependencyKNN, StockPhraseClassifier
from textassay.estimators.grammar import grammar_signs
from textassay.estimators.stock_phrases import plain_words, short_keys
from textassay.estimators.tortured import TorturedPhrases
from textassay.features.ngrams import common_ngrams
from textassay.io.datasets import load_rows
from textassay.store.folder import Card
from textassay.text.arrays import Array
from textassay.text.view import View
from textassay.train.calibrating import calibrate
from textassay.train.credits import credit
from textassay.train.measuring import findings, flagged_by_kind
from textassay.train.samples import Sample, bucket, human_rows, prose, samples, views

GENERATORS = ("scigen", "mathgen", "postmodern")
CLOUD_PAPERS = 50

# How far each threshold stands above the highest score of any human text.
_STOCK_MARGIN, _GRAMMAR_MARGIN = 0.045, 0.4
_ORDINARY_TEXTS = 2

_OTHER_PROSE = {
    "micusp": "student papers",
    "uppsala-essays": "learners' essays",
    "disapere-reviews": "peer reviews",
    "detectrl": "news, abstracts, stories and reviews",
}
_HUMAN_SOURCES = ("real-papers", "novels-english", "federalist", *_OTHER_PROSE)
_LICENCES = (
    "The model holds hashes and counts from generated papers. SCIgen and Mathgen are GPL 2, "
    "the Dada Engine has a permissive notice, and none states a licence for its output. Human "
    "texts only {use}; none of their words is kept. Some state no licence, DISAPERE is "
    "non-commercial, and MICUSP and the Uppsala corpus are for research and teaching."
)
_SPLIT = (
    "By paper: half for training, a quarter for calibration and a quarter for these figures, "
    "which nothing was tuned on."
)


@dataclass(frozen=True, slots=True)
class Split:
    training: list[Sample]
    calibration: list[Sample]
    test: list[Sample]


def split_papers(data: Path) -> Split:
    papers = samples(load_rows(data, "real-papers/papers"), "human", "research papers")
    split = Split(papers[0::2], papers[1::4], papers[3::4])
    for generator in GENERATORS:
        own = samples(load_rows(data, f"generated-papers/{generator}"), generator, generator)
        half, three_quarters = len(own) // 2, len(own) * 3 // 4
        split.training.extend(own[:half])
        split.calibration.extend(own[half:three_quarters])
        split.test.extend(own[three_quarters:])
    return split


def with_other_prose(data: Path) -> Split:
    """Users examine essays and stories too, so false alarms are measured on those as well."""
    split = split_papers(data)
    others = samples(load_rows(data, "novels-english/documents"), "human", "novels")
    others += samples(load_rows(data, "federalist/documents"), "human", "political essays")
    for source, kind in _OTHER_PROSE.items():
        others += samples(human_rows(data, source), "human", kind)
    parts = (split.training, split.calibration, split.training, split.test)
    for sample in prose(others, 50):
        parts[bucket(sample.group, 4)].append(sample)
    return split


def fit_phrases(data: Path, split: Split) -> GeneratedPaper:
    estimator = StockPhraseClassifier()
    estimator.fit(views(split.training), [sample.label for sample in split.training])
    known, held_out = (
        [sample for sample in part if sample.label == "human"]
        for part in (split.training, split.calibration)
    )
    highest = max(matches.score for matches in estimator.matches(views(held_out)))
    estimator.threshold = round(highest + _STOCK_MARGIN, 3)
    signs = (grammar_signs(v, plain_words(v.words)) for v in views(known + held_out))
    detector = GeneratedPaper(
        estimator,
        grammar_threshold=max(found.score for found in signs if found) + _GRAMMAR_MARGIN,
        tortured=_curated_phrases(data, views(known)),
        ordinary=_ordinary_phrases(views(known + held_out)),
    )
    population = "human papers and other prose"
    detector.calibration = calibrate([(detector, held_out)], [50, 400], population, 1.0)
    return detector


def _curated_phrases(data: Path, human: list[View]) -> dict[str, str]:
    """Without set terms that the list has by mistake, or what people write too."""
    rows = load_rows(data, "tortured-phrases/phrases")
    terms = {row["expected"].partition(" (")[0] for row in rows}
    listed = {
        View(row["tortured"]).normalised.text.lower(): row["expected"]
        for row in rows
        if row["tortured"] not in terms and row["tortured"] not in row["expected"]
    }
    finder = TorturedPhrases(listed)
    texts = Counter(phrase for hits in finder.find(human) for phrase in {h.phrase for h in hits})
    return {phrase: usual for phrase, usual in listed.items() if texts[phrase] < _ORDINARY_TEXTS}


def _ordinary_phrases(human: list[View]) -> Array:
    """What `train` strikes off a new generator's phrases: the top halves of their keys."""
    keys, _, _ = common_ngrams(
        [plain_words(view.words).ids for view in human], [3], 10**6, _ORDINARY_TEXTS
    )
    return np.unique(short_keys(keys))


def build_phrases(data: Path, folder: Path) -> Card:
    split = with_other_prose(data)
    detector = fit_phrases(data, split)
    detector.save(folder, detector.calibration)

    tested = list(zip(split.test, findings(folder, split.test), strict=True))
    named = [f.generator == sample.label for sample, f in tested if sample.label != "human"]
    scores = [(sample.label == "human", finding.score or 0) for sample, finding in tested]
    return Card(
        "Finds text from SCIgen, Mathgen and the postmodernism generator by the density of their "
        "stock three-word phrases, other grammars by their sentence frames, and spun text by its "
        "tortured phrases.",
        credit("all three parts", [*GENERATORS, *_HUMAN_SOURCES])
        + credit("the list of 2026-03-06, less ordinary terms", ["tortured-phrases"]),
        _LICENCES.format(use="set the thresholds, and gave short hashes of ordinary phrases")
        + " The tortured phrases are CC BY 4.0, by the statement of a third party's copy.",
        _SPLIT,
        {
            **flagged_by_kind(folder, split.test),
            "generator named correctly": f"{sum(named)}/{len(named)}",
            "tortured phrases": f"{len(detector.settings['tortured']):,}",
            "highest human score": f"{max(score for human, score in scores if human)}",
            "lowest generated score": f"{min(score for human, score in scores if not human)}",
        },
        [
            "Another generator needs 700 words, and one as varied as SCIgen is mostly missed.",
            "No spun papers were at hand, so how many it finds is unmeasured.",
            "A text that quotes a long generated passage in its body is flagged for that passage.",
            "English prose of 50 words or more.",
        ],
    )


def build_dbo(data: Path, folder: Path) -> Card:
    return _build_cloud(data, folder, "dbo")


def build_knn(data: Path, folder: Path) -> Card:
    return _build_cloud(data, folder, "knn")


def _build_cloud(data: Path, folder: Path, method: str) -> Card:
    split = with_other_prose(data)
    cloud = views(sample for sample in split.training if sample.label == "scigen")[:CLOUD_PAPERS]
    detector = (
        DistanceBasedOutliers(MeanDependencyDBO().fit(cloud))
        if method == "dbo"
        else NearestChunks(MeanDependencyKNN().fit(cloud))
    )
    # The cloud learns from no human text, so the training half can calibrate too.
    human = [sample for sample in split.training + split.calibration if sample.label == "human"]
    bands = [700, 1100, 1500, 2000] if method == "dbo" else [1000, 1500, 2000]
    detector.save(
        folder, calibrate([(detector, human)], bands, "human papers and other prose", 0.5)
    )
    return Card(
        f"Korenblat and Volkovich's Mean Dependency with their {method.upper()} classifier: a "
        f"cloud of {CLOUD_PAPERS} SCIgen papers, L = 400, T = 10.",
        credit("training", ["scigen"]) + credit("calibration", _HUMAN_SOURCES),
        _LICENCES.format(use="measured the false alarms"),
        _SPLIT,
        flagged_by_kind(folder, split.test),
        [
            "It knows SCIgen alone, and judges the paper as a whole.",
            f"English prose of {bands[0]:,} words or more.",
            "The significance level is optimistic, because neighbouring chunks share their past.",
        ],
    )
