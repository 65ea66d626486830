"""The recipe for `sources`: weigh the entailment model's readings, on the `dev` claims alone."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from textassay.checks.sources.cases import Case
from textassay.checks.sources.check import overall_support
from textassay.checks.sources.comparing import Comparison, compare
from textassay.checks.sources.drafts import look_up
from textassay.checks.sources.judge import Judge
from textassay.io.claims import SETS, claim_rows
from textassay.io.datasets import Row
from textassay.runtime.catalogue import ENTAILMENT
from textassay.stats.intervals import describe_share
from textassay.stats.many_tries import ManyTries
from textassay.stats.scores import balanced_accuracy
from textassay.store.folder import Card, save_model
from textassay.text.arrays import Array
from textassay.text.structure import with_structure
from textassay.train.credits import credit

_ROWS = {
    "qags": 270,
    "ragtruth": 130,
    "factcheck_bench": 400,
    "scifact": 400,
    "healthver": 400,
    "vitaminc_real": 600,
    # Pairs that differ in one word, as a careless copy does.
    "vitaminc_synthetic": 400,
}
# Under the limit of 2%, to leave room for texts unlike these.
_STATEMENT_RATE = 0.012
_KEPT_SCORES = 100


@dataclass(frozen=True, slots=True)
class _Example:
    kind: str
    row: Row
    label: str
    case: Case
    comparisons: list[Comparison]


def build(data: Path, folder: Path) -> Card:
    examples = [e for kind, most in _ROWS.items() for e in _examples(data, kind, most)]
    read = [e for e in examples if e.comparisons and not (e.case.copy or e.case.reversal)]
    told_apart = [e for e in read if e.label != "not_supported"]
    judge = Judge(_fit(read, "supported"), _fit(told_apart, "contradicted"), 0.5, np.inf)
    cuts = [
        replace(judge, least_support=round(cut, 2)) for cut in np.arange(0.35, 0.66, 0.01).tolist()
    ]
    judge = max(cuts, key=lambda judge: np.mean(list(_accuracies(judge, examples).values())))

    innocent = [e for e in examples if e.label == "supported" and not e.case.copy]
    conflicts = np.array([judge.verdict(e.case, e.comparisons).conflict for e in innocent])
    highest = np.sort(conflicts[conflicts < np.inf])[::-1][:_KEPT_SCORES]
    judge = replace(judge, least_conflict=float(highest[int(_STATEMENT_RATE * len(innocent))]))
    population = (
        f"{len(innocent):,} supported statements from summaries, answers, Wikipedia and science, "
        "scaled to this text's number of statements"
    )
    tries = ManyTries(highest, len(innocent), population)
    save_model(
        folder, "sources", "entailment", {"judge": asdict(judge), "calibration": asdict(tries)}
    )

    accuracies = _accuracies(judge, examples)
    return Card(
        f"Two logistic models that weigh the readings of {ENTAILMENT} with the words, numbers and "
        "names that a statement shares with its source.",
        credit("weights and thresholds", _ROWS),
        "The model holds 28 weights and 100 scores, and no text. The entailment model (MIT) and "
        "intfloat/e5-small-v2 (MIT) are downloaded, not shipped.",
        "The `dev` claims only, and these figures are on the same claims. `textassay bench claims` "
        "measures on `test`.",
        {
            **{f"balanced accuracy, {kind}": f"{value:.3f}" for kind, value in accuracies.items()},
            **dict(_contradicted(judge, examples)),
        },
        [
            "It says what the sources say, not what is true.",
            "Most contradictions that need reasoning or arithmetic are left as `unsupported`.",
            "The entailment model was trained on FEVER, which VitaminC's synthetic part rewrites.",
            "English only.",
        ],
    )


def _examples(data: Path, kind: str, most: int) -> Iterator[_Example]:
    rows = claim_rows(data, kind, "dev", most)
    drafts = [look_up(with_structure(row["document"]), None) for row in rows]
    comparisons = iter(compare([case for draft in drafts for case in draft.cases], ENTAILMENT))
    for row, draft in zip(rows, drafts, strict=True):
        for case, own in zip(draft.cases, islice(comparisons, len(draft.cases)), strict=True):
            yield _Example(kind, row, _label(row, case), case, own)


def _label(row: Row, case: Case) -> str:
    if row["dataset"] != "ragtruth":
        return row["label"]
    sentence = case.statement.sentence
    faults = [
        span["type"].lower()
        for span in row["spans"]
        if span["start"] < sentence.end and span["end"] > sentence.start
    ]
    if any("conflict" in fault for fault in faults):
        return "contradicted"
    return "unsupported" if faults else "supported"


def _fit(examples: Sequence[_Example], label: str) -> Array:
    """Each set counts alike, and so do a set's two classes."""
    from sklearn.linear_model import LogisticRegression

    is_label = np.array([e.label == label for e in examples])
    _, cells, sizes = np.unique(
        [f"{e.kind}{e.label == label}" for e in examples], return_inverse=True, return_counts=True
    )
    features = [e.comparisons[0].features for e in examples]
    weights = 100 / np.maximum(sizes, 60)[cells]
    model = LogisticRegression(max_iter=2000).fit(features, is_label, sample_weight=weights)
    return np.append(model.coef_[0], model.intercept_)


def _accuracies(judge: Judge, examples: Sequence[_Example]) -> dict[str, float]:
    rows: dict[tuple[str, str, bool], list[float]] = {}
    for e in examples:
        key = e.kind, e.row["id"], e.row["label"] == "supported"
        rows.setdefault(key, []).append(judge.verdict(e.case, e.comparisons).support)
    return {
        kind: balanced_accuracy(
            [key[2] for key in rows if key[0] == kind],
            [
                overall_support(s) >= judge.least_support
                for key, s in rows.items()
                if key[0] == kind
            ],
        )
        for kind in SETS
    }


def _contradicted(judge: Judge, examples: Sequence[_Example]) -> Iterator[tuple[str, str]]:
    for label in ("supported", "unsupported", "contradicted"):
        labels = [judge.verdict(e.case, e.comparisons).label for e in examples if e.label == label]
        share = describe_share(labels.count("contradicted"), len(labels))
        yield f"{label} statements called contradicted", share
