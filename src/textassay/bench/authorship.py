"""Attribution and verification on every corpus, beside the baselines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from textassay.bench.examining import findings_of
from textassay.bench.layout import share, table
from textassay.bench.peers import svm_authors, texts
from textassay.checks.authorship.corpus import Corpus
from textassay.checks.authorship.verification import Verifier
from textassay.core.document import Document
from textassay.core.report import Finding
from textassay.io.datasets import Row, load_rows
from textassay.stats.scores import auroc
from textassay.train.authorship import PAN, fit_odds, pan_problems, with_own_impostors

# Known texts, and questioned ones.
Problem: TypeAlias = tuple[list[Row], list[Row]]

_EXTENDED, _RIDDELL = "extended-brennan-greenstadt", "riddell-juola"
_CORPORA = (
    "reuters-c50",
    _EXTENDED,
    _RIDDELL,
    "aaac",
    "novels-english",
    "novels-german",
    "federalist",
)


def run(data: Path) -> Iterator[str]:
    rows = {
        name: [r for r in load_rows(data, f"{name}/documents") if r["author"]] for name in _CORPORA
    }
    problems = {name: list(_problems(own)) for name, own in rows.items()}
    yield table(
        "Texts given to their author, with --closed-set. The SVM is scikit-learn's.",
        ("Corpus", "Default", "Delta", "Cosine Delta", "SVM"),
        (
            (
                name,
                *(
                    share([right for p in own for right in _closed(p, m)])
                    for m in ("linear", "delta", "cosine-delta")
                ),
                share([right for p in own for right in _svm(p)]),
            )
            for name, own in problems.items()
        ),
    )
    yield _open_set(rows, problems)
    yield _verification(data)


def _problems(rows: list[Row]) -> Iterator[Problem]:
    if "split" not in rows[0]:
        works = Counter[str]()
        for row in rows:
            row["fold"] = works[row["author"]] % 3
            works[row["author"]] += 1
    if "fold" in rows[0]:
        folded = [row for row in rows if row["fold"] is not None]
        for fold in sorted({row["fold"] for row in folded}):
            yield [r for r in folded if r["fold"] != fold], [r for r in folded if r["fold"] == fold]
    else:
        for name in dict.fromkeys(row.get("problem") for row in rows):
            own = [row for row in rows if row.get("problem") == name]
            yield (
                [r for r in own if r["split"] == "train"],
                [r for r in own if r["split"] == "test"],
            )


def _findings(known: Sequence[Row], questioned: Sequence[Row], **options: Any) -> list[Finding]:
    corpus = [Document(row["text"], row["id"], author=row["author"]) for row in known]
    return findings_of("authorship", texts(questioned), known=corpus, **options)


def _closed(problem: Problem, method: str) -> list[bool]:
    findings = _findings(*problem, method=method, closed_set=True)
    return [
        finding.author == row["author"] for finding, row in zip(findings, problem[1], strict=True)
    ]


def _svm(problem: Problem) -> list[bool]:
    known, questioned = problem
    named = svm_authors(texts(questioned), texts(known), [row["author"] for row in known])
    return [name == row["author"] for name, row in zip(named, questioned, strict=True)]


def _open_set(rows: dict[str, list[Row]], problems: dict[str, list[Problem]]) -> str:
    answers: dict[str, list[tuple[Row, Finding]]] = {}

    def ask(name: str, known: list[Row], questioned: list[Row]) -> None:
        answers.setdefault(name, []).extend(
            zip(questioned, _findings(known, questioned), strict=True)
        )

    for fold, (known, questioned) in enumerate(problems[_EXTENDED]):
        ask("Extended, author present", known, questioned)
        removed = sorted({row["author"] for row in known})[fold::5]
        honest = [row for row in known + questioned if row["author"] in removed]
        ask("Extended, author removed", [r for r in known if r["author"] not in removed], honest)
    for corpus in (_EXTENDED, _RIDDELL):
        known = [row for row in rows[corpus] if row["split"] == "train"]
        essays = [
            r
            for r in rows[corpus]
            if r["split"] == "test" and "translation" not in r.get("condition", "")
        ]
        ask("Disguised essays", known, [row for row in essays if row["kind"] != "honest"])
        ask(
            "Honest essays on a new topic",
            known,
            [row for row in essays if row["kind"] == "honest"],
        )
    ask("Federalist, disputed", *problems["federalist"][0])
    return table(
        "The default, without --closed-set. The rest are inconclusive.",
        ("Texts", "Named rightly", "Named wrongly", "None of these"),
        (
            (
                name,
                share([f.author == row["author"] for row, f in own]),
                share([f.author not in (None, row["author"]) for row, f in own]),
                share([f.outcome == "not_found" for _, f in own]),
            )
            for name, own in answers.items()
        ),
    )


def _verification(data: Path) -> str:
    measured, rows, aurocs = with_own_impostors(data), [], []
    for name in PAN:
        problems, impostors = pan_problems(data, name)
        verifier = Verifier(impostors, fit_odds([m for m in measured if m.collection != name]))
        same, other = (
            [
                verifier.examine([p.questioned], Corpus(p.known), None)[0]
                for p in problems
                if p.is_same == side
            ]
            for side in (True, False)
        )
        aurocs.append(auroc([f.score or 0 for f in same], [f.score or 0 for f in other]))
        cells = ((same, "found"), (same, "not_found"), (other, "found"), (other, "not_found"))
        counts = (f"{sum(f.outcome == outcome for f in own)}/{len(own)}" for own, outcome in cells)
        rows.append((name, f"{aurocs[-1]:.3f}", *counts))
    return table(
        "PAN 2014. Each collection is left out of calibration, and gives its own impostors.",
        (
            "Collection",
            "AUROC",
            "Same: called same",
            "different",
            "Different: called same",
            "different",
        ),
        [*rows, ("Mean", f"{sum(aurocs) / len(aurocs):.3f}", *[""] * 4)],
    )
