"""The recipe for `verify`: a background of English texts, and what a closeness is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import numpy as np

from textassay.checks.authorship.corpus import LEAST_WORDS, Corpus
from textassay.checks.authorship.odds import Odds, odds_features
from textassay.checks.authorship.verification import Verifier
from textassay.estimators.impostors import Impostors
from textassay.io.datasets import Row, load_rows
from textassay.store.folder import Card, save_model
from textassay.text.view import View
from textassay.train.calibrating import calibration
from textassay.train.credits import credit
from textassay.train.machine_corpora import source_rows
from textassay.train.samples import bucket, prose, samples

PAN = ("du_essays", "du_reviews", "en_essays", "sp_articles")

_BACKGROUND = "news gum micusp aae-essays argrewrite asap-essays opinion-spam ewt detectrl squad"
_WRITERS = {
    "uppsala-essays": "machine-text/uppsala-essays",
    "extended-brennan-greenstadt": "extended-brennan-greenstadt/documents",
    "riddell-juola": "riddell-juola/documents",
    "reuters-c50": "reuters-c50/documents",
    "novels-english": "novels-english/documents",
}
_EACH_SOURCE, _EXCERPT_WORDS, _PAIRS = 30, 1200, 200
_MISSED = 0.015


@dataclass(frozen=True, slots=True)
class Problem:
    questioned: View
    known: list[View]
    is_same: bool


@dataclass(frozen=True, slots=True)
class Measured:
    collection: str
    closeness: float
    words: int
    is_same: bool


def pan_problems(data: Path, collection: str) -> tuple[list[Problem], Corpus]:
    """With each of the collection's texts once, as impostors."""
    rows = [
        r for r in load_rows(data, "pan14-verification/documents") if r["collection"] == collection
    ]
    views = {row["text"]: View(row["text"]) for row in rows}
    grouped: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: row["role"] == "known"):
        grouped.setdefault(row["problem"], []).append(row)
    problems = [
        Problem(views[first["text"]], [views[row["text"]] for row in known], first["same_author"])
        for first, *known in grouped.values()
    ]
    return problems, Corpus(list(views.values()))


def _writers(data: Path) -> Iterator[tuple[str, list[Problem], Corpus, list[View]]]:
    """Half of each corpus's writers give problems, and the others impostors."""
    for name, path in _WRITERS.items():
        works: dict[str, list[View]] = {}
        for row in load_rows(data, path):
            if row.get("kind", "honest") == "honest" and (
                writer := row.get("author") or row.get("group")
            ):
                text = " ".join(row["text"].split(" ")[:_EXCERPT_WORDS])
                works.setdefault(writer, []).append(View(text))
        tried = [own for writer, own in works.items() if bucket(writer, 2) and len(own) > 1]
        others = [own for writer, own in works.items() if not bucket(writer, 2)]
        random, problems = Random(0), []
        for _ in range(_PAIRS):
            own, other = random.sample(tried, 2)
            # From opposite ends, since neighbouring texts are often slices of one work.
            half = len(own) // 2
            known = random.sample(own[:half], random.randint(1, min(4, half)))
            problems += [
                Problem(random.choice(own[half:]), known, True),
                Problem(random.choice(other), known, False),
            ]
        impostors = Corpus([view for own in others for view in own[:3]][:150])
        yield name, problems, impostors, [own[0] for own in others[: _EACH_SOURCE // 2]]


def _measured(name: str, problems: Sequence[Problem], verifier: Verifier) -> Iterator[Measured]:
    for problem in problems:
        (likeness,) = verifier.measure([problem.questioned], Corpus(problem.known))
        if likeness.words >= LEAST_WORDS:
            yield Measured(name, likeness.closeness, likeness.words, problem.is_same)


def with_own_impostors(data: Path) -> list[Measured]:
    sets = [(name, problems, impostors) for name, problems, impostors, _ in _writers(data)]
    sets += [(name, *pan_problems(data, name)) for name in PAN]
    return [m for name, problems, own in sets for m in _measured(name, problems, Verifier(own))]


def fit_odds(measured: Sequence[Measured]) -> Odds:
    """Half the problems are of one writer, so the log-odds are the log of a likelihood ratio."""
    from sklearn.linear_model import LogisticRegression

    features = np.array([odds_features(m.closeness, m.words) for m in measured])
    is_same = np.array([m.is_same for m in measured])
    weights = LogisticRegression(fit_intercept=False).fit(features, is_same).coef_[0]
    scores = features @ weights
    others = ((score, LEAST_WORDS, "all") for score in scores[~is_same].tolist())
    population = "pairs of different writers in one genre, with texts"
    least = float(np.quantile(scores[is_same], _MISSED))
    return Odds(weights, least, _MISSED, calibration(others, [LEAST_WORDS], population, 0.0))


def build(data: Path, folder: Path) -> Card:
    writers = list(_writers(data))
    background = [view for *_, own in writers for view in own]
    for source in _BACKGROUND.split():
        human = samples(
            (r for r in source_rows(data, source) if r["label"] == "human"), "human", source
        )
        chosen = sorted(prose(human, 150), key=lambda s: bucket(s.view.document.id, 1 << 30))
        background += [
            View(" ".join(s.view.raw.split(" ")[:_EXCERPT_WORDS])) for s in chosen[:_EACH_SOURCE]
        ]
    fields = Impostors.learn(background).to_fields()
    verifier = Verifier()
    verifier.impostors = Impostors.from_fields(fields)
    english = [(name, problems) for name, problems, *_ in writers]
    english.append(("en_essays", pan_problems(data, "en_essays")[0]))
    measured = {
        "background": [m for name, own in english for m in _measured(name, own, verifier)],
        "own": with_own_impostors(data),
    }

    parts, figures = {"impostors": fields}, {}
    for name, own in measured.items():
        odds = fit_odds(own)
        parts[f"{name}-calibration"] = odds.calibration.to_fields()
        parts[name] = {key: value for key, value in asdict(odds).items() if key != "calibration"}
        figures[f"problems that calibrate {name} impostors"] = f"{len(own):,}"
    save_model(folder, "authorship", "impostors", parts)
    return Card(
        f"The style profiles of {len(background)} English texts of many genres, and two "
        "calibrations of closeness: against those, and against a user's own impostors.",
        credit("background", _BACKGROUND.split())
        + credit("background and calibration", _WRITERS)
        + credit("calibration", ["pan14-verification"]),
        "The model holds the frequencies of 8,000 common hashed n-grams, and no text. Some sources "
        "are for research and teaching only, or state no licence.",
        "By writer: nobody in the background is in a problem. `textassay bench authorship` "
        "measures each PAN collection with a calibration that leaves it out.",
        figures,
        [
            "Two writers on one narrow topic can look like one.",
            "Most answers on a few hundred words are inconclusive.",
        ],
    )
