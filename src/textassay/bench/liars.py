"""Can style tell people's lies from their truths, within a collection and across them?"""

from pathlib import Path

import numpy as np

from textassay.bench.layout import table
from textassay.estimators.wording import WordingClassifier
from textassay.io.datasets import load_rows

_LIARS = ("opinion_spam", "fakenews_amt", "celebrity")


def human_liars(data: Path) -> str:
    sets = {name: load_rows(data, f"deception/{name}") for name in _LIARS}

    def right(training: list[dict[str, str]], tested: list[dict[str, str]]) -> list[bool]:
        model = WordingClassifier().fit(
            [r["text"] for r in training], [r["label"] for r in training]
        )
        return (model.predict([r["text"] for r in tested]) == [r["label"] for r in tested]).tolist()

    def within(rows: list[dict[str, str]]) -> list[bool]:
        folds = {row["fold"] for row in rows}
        return [
            hit
            for k in folds
            for hit in right(
                [r for r in rows if r["fold"] != k], [r for r in rows if r["fold"] == k]
            )
        ]

    liar = load_rows(data, "deception/liar")
    by_split = right(
        *([row for row in liar if row["split"] == split] for split in ("train", "test"))
    )
    lines = [
        (
            a,
            *(
                f"{np.mean(within(sets[a]) if a == b else right(sets[a], sets[b])):.0%}"
                for b in sets
            ),
            "",
        )
        for a in sets
    ]
    return table(
        "Human liars: the accuracy of our n-gram model, within a set and across sets.",
        ("Trained on; tested on", *sets, "liar"),
        [*lines, ("liar", *[""] * len(sets), f"{np.mean(by_split):.0%}")],
    )
