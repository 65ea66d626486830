"""Juola's Tables 1 and 2 and his Fisher test, on the nearest data that is public."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from textassay.bench.layout import points, table
from textassay.checks.selection import SHIPPED, folder_name
from textassay.core.catalogue import CHECKS
from textassay.io.datasets import load_rows
from textassay.stats.intervals import describe_share
from textassay.text.arrays import Array
from textassay.train.disguise import EXTENDED, RIDDELL, fit_juola, writers
from textassay.train.measuring import findings, flagged
from textassay.train.samples import Sample, samples, views

_TESTED, _TRAINED = ("aa", "b", "c"), ("cc", "dd", "e", "ff", "g", "h", "hh", "ii", "j")
_DRAWS = 1000
_KINDS = ("honest", "obfuscation", "imitation")
_PUBLISHED_ERRORS = {"Andrew": (3, 0, 0), "Chris": (1, 1, 0), "Sara": (2, 0, 0)}


@dataclass(frozen=True, slots=True)
class Outcome:
    caught: int
    disguised: int
    cleared: int
    honest: int

    @property
    def fisher(self) -> float:
        """The one-tailed p-value of Fisher's exact test."""
        from scipy.stats import fisher_exact

        counts = [
            [self.caught, self.honest - self.cleared],
            [self.disguised - self.caught, self.cleared],
        ]
        return float(fisher_exact(counts, alternative="greater").pvalue)

    def cells(self) -> tuple[str, ...]:
        shares = ((self.caught, self.disguised), (self.cleared, self.honest))
        return *(describe_share(*share) for share in shares), f"{self.fisher:.2g}"


PUBLISHED = Outcome(caught=5, disguised=6, cleared=22, honest=28)


class _Experiment:
    """Distances are between pairs of texts, so one matrix serves every choice of writers."""

    def __init__(self, texts: Sequence[Sample]) -> None:
        self.labels = np.array([sample.label for sample in texts])
        self.writers = np.array([sample.group.partition("/")[2] for sample in texts])
        self._distances = fit_juola(texts).distances(views(texts))

    def errors(self, trained: Sequence[str], tested: Sequence[str]) -> tuple[Array, Array]:
        """The rows of the tested writers' texts, and which of them are classed wrongly."""
        known = np.flatnonzero(np.isin(self.writers, [*trained, "cm"]))
        rows = np.flatnonzero(np.isin(self.writers, tested))
        nearest = known[self._distances[np.ix_(rows, known)].argmin(axis=1)]
        return rows, (self.labels[nearest] == "honest") != (self.labels[rows] == "honest")

    def outcome(self, trained: Sequence[str], tested: Sequence[str]) -> Outcome:
        rows, wrong = self.errors(trained, tested)
        honest = self.labels[rows] == "honest"
        counts = (~wrong & ~honest, ~honest, ~wrong & honest, honest)
        return Outcome(*(int(marked.sum()) for marked in counts))


def run(data: Path) -> Iterator[str]:
    mccarthy = [r for r in load_rows(data, "brennan-greenstadt/documents") if r["author"] == "cm"]
    experiment = _Experiment(writers(data, EXTENDED) + samples(mccarthy, "honest", "novelist"))
    everyone = sorted(set(experiment.writers) - {"cm"})
    random = np.random.default_rng(0)
    orders = [random.permutation(everyone).tolist() for _ in range(_DRAWS)]
    draws = [(order[:9], order[9:12]) for order in orders]
    outcomes = [experiment.outcome(*draw) for draw in draws]
    yield table(
        """Table 1. Train on nine writers and McCarthy; test on three others. Brackets hold the
        95% interval, or for the random draws the 5th and 95th percentiles.""",
        ("", "Disguised texts caught", "Honest texts cleared", "Fisher's p, one-tailed"),
        [
            ("Paper", *PUBLISHED.cells()),
            (f"Ours, writers {', '.join(_TESTED)}", *experiment.outcome(_TRAINED, _TESTED).cells()),
            (
                f"Ours, {_DRAWS:,} draws",
                _spread([outcome.caught / outcome.disguised for outcome in outcomes]),
                _spread([outcome.cleared / outcome.honest for outcome in outcomes]),
                f"under 0.05 in {np.mean([outcome.fisher < 0.05 for outcome in outcomes]):.0%}",
            ),
        ],
    )
    yield _errors_by_kind(experiment, draws)
    yield _same_topic(data)
    yield points(
        "Where our data differs from the paper's:",
        [
            """The public copy of his corpus lacks its 24 disguised essays, so his experiment
            cannot be rerun. We use 30 other writers, of the Extended Brennan-Greenstadt corpus,
            who had the same tasks, and 11 of his 12 McCarthy passages.""",
            """He prints p < 0.00790, which is the chance of his exact table. The whole tail, which
            we use in every row, is 0.0082.""",
            "Our writers have about 16 honest texts each, where his had about 10.",
            """In both corpora the disguised essays have a topic and genre of their own. The
            controls above show that this is most of what his pipeline detects.""",
        ],
    )


def _spread(shares: list[float]) -> str:
    low, high = np.percentile(shares, [5, 95])
    return f"{np.mean(shares):.0%} [{low:.0%}, {high:.0%}]"


def _errors_by_kind(experiment: _Experiment, draws: list[tuple[list[str], list[str]]]) -> str:
    rows, wrong = experiment.errors(_TRAINED, _TESTED)
    fixed = Counter(
        zip(experiment.writers[rows[wrong]], experiment.labels[rows[wrong]], strict=True)
    )
    rows, wrong = np.hstack([experiment.errors(*draw) for draw in draws])
    shares = (f"{wrong[experiment.labels[rows] == kind].mean():.0%}" for kind in _KINDS)
    return table(
        "Table 2. Errors by kind.",
        ("", "Honest flagged", "Obfuscation missed", "Imitation missed"),
        [
            *((f"Paper, {name}", *errors) for name, errors in _PUBLISHED_ERRORS.items()),
            *((f"Ours, {name}", *(fixed[name, kind] for kind in _KINDS)) for name in _TESTED),
            (f"Ours, {_DRAWS:,} draws", *shares),
        ],
    )


def _same_topic(data: Path) -> str:
    corpus = writers(data, RIDDELL)
    controls = [sample for sample in corpus if sample.label == "control"]
    unseen = {sample.group for sample in controls}
    earlier = [sample for sample in corpus if sample.group in unseen and sample.label == "honest"]
    return table(
        """Honest texts that `textassay examine` flags, by Riddell and Juola's control writers,
        whom no model saw. The first method is the default.""",
        ("Method", "Their earlier prose", "Their essays on the disguised essays' topic"),
        (
            (method, *(flagged(findings(folder, texts)) for texts in (earlier, controls)))
            for method in CHECKS["disguise"].methods
            for folder in [SHIPPED / folder_name("disguise", method)]
        ),
    )
