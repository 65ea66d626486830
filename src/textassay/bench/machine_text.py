"""`machine_text` on sources that neither training nor calibration saw, beside its peers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from textassay.api.examiner import Examiner
from textassay.bench.layout import share, table
from textassay.checks.machine_text import sentence_scores
from textassay.core.report import Finding
from textassay.io.datasets import Row, load_rows
from textassay.stats.scores import auroc, caught_at
from textassay.text.sentences import sentences
from textassay.text.view import View
from textassay.train.machine_corpora import (
    PAPERS,
    TEST_SOURCES,
    lightly_polished,
    polish_for_training,
    source_rows,
)
from textassay.train.samples import shuffled

_DEEP_ROWS = 50
_LEARNERS = "essay-nonnative"
_LENGTHS = (0, 50, 100, 200, 400, 800)


@dataclass(frozen=True, slots=True)
class _Result:
    row: Row
    source: str
    words: int
    finding: Finding

    @property
    def is_machine(self) -> bool:
        return bool(self.row["label"] == "machine")

    @property
    def score(self) -> float:
        return -99 if self.finding.score is None else self.finding.score


def run(data: Path, depth: str = "fast", rows: int | None = None) -> Iterator[str]:
    most = rows or (_DEEP_ROWS if depth == "deep" else None)
    examiner = Examiner(only="machine_text", depth=depth)
    trained = {sample.group for sample in polish_for_training(data) if depth == "fast"}

    def examined(source: str, chosen: Sequence[Row]) -> list[_Result]:
        chosen = [row for row in chosen if row.get("group") not in trained]
        reports = zip(chosen, examiner.reports(row["text"] for row in chosen), strict=True)
        return [_Result(row, source, r.words or 0, r.findings[0]) for row, r in reports]

    results = [
        r for name in TEST_SOURCES.split() for r in examined(name, _sample(data, name, most))
    ]
    human, machine = ([r for r in results if r.is_machine == label] for label in (False, True))
    yield _by_source(human, machine)
    yield _by("generator", machine, lambda r: r.row["generator"])
    yield _by("attack", machine, lambda r: r.row["attack"] or "none")
    yield _by(
        "length in words",
        results,
        lambda r: f"{r.row['label']}, from {max(n for n in _LENGTHS if n <= r.words):3}",
    )
    learners = [r for r in human if r.row.get("domain") == _LEARNERS]
    groups = {
        "Learners' essays": learners,
        "of which TOEFL": [r for r in learners if r.source == "liang-bias"],
        "Lightly polished human text": examined(
            "apt-eval", shuffled(lightly_polished(data))[: most and 2 * most]
        ),
        "After a commercial humaniser": [
            r for r in machine if str(r.row["attack"]).startswith("humaniser")
        ],
    }
    yield table(
        "Texts of special concern.",
        ("Texts", "Flagged"),
        ((k, _flagged(own)) for k, own in groups.items()),
    )
    yield _saved_peers(results)
    yield _spliced(data, examiner, most or 90)
    if depth == "deep":
        yield _zero_shot(examiner.detectors[0].estimator, human, machine)


def _sample(data: Path, source: str, most: int | None) -> list[Row]:
    """Every TOEFL essay, and `most` of each label; fewer of the long papers."""
    rows = shuffled(source_rows(data, source))
    most = most and (
        most // 12 + 1 if source in PAPERS else most * (1 + (source == "hart-humanised"))
    )
    chosen = [
        r for label in ("human", "machine") for r in [r for r in rows if r["label"] == label][:most]
    ]
    toefl = (
        r
        for r in rows
        if source == "liang-bias" and (r["label"], r["domain"]) == ("human", _LEARNERS)
    )
    return list({row["id"]: row for row in (*chosen, *toefl)}.values())


def _flagged(results: Sequence[_Result]) -> str:
    return share([result.finding.outcome == "found" for result in results])


def _grouped(results: Sequence[_Result], key: Callable[[_Result], str]) -> dict[str, list[_Result]]:
    groups: dict[str, list[_Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return dict(sorted(groups.items()))


def _by(name: str, results: Sequence[_Result], key: Callable[[_Result], str]) -> str:
    rows = (
        (value, _flagged(own)) for value, own in _grouped(results, key).items() if len(own) >= 10
    )
    return table(f"By {name}, where there are ten texts.", (name.capitalize(), "Flagged"), rows)


def _by_source(human: list[_Result], machine: list[_Result]) -> str:
    people, machines = (_grouped(own, lambda r: r.source) for own in (human, machine))
    aurocs = {
        source: auroc([r.score for r in own], [r.score for r in people.get(source, human)])
        for source, own in machines.items()
    }
    caught = np.mean(
        [np.mean([r.finding.outcome == "found" for r in own]) for own in machines.values()]
    )
    withheld = np.mean([r.finding.false_alarms is None for r in human + machine])
    rows = [
        (
            name,
            _flagged(people.get(name, [])),
            _flagged(machines.get(name, [])),
            f"{aurocs[name]:.3f}" if name in aurocs else "-",
        )
        for name in sorted({*people, *machines})
    ]
    return table(
        f"""By source, at the shipped threshold; {withheld:.1%} of verdicts are withheld. A source
        without human texts is ranked against all the others'.""",
        ("Source", "Human flagged", "Machine caught", "AUROC"),
        [
            *rows,
            (
                "All, or the mean",
                _flagged(human),
                f"{caught:.1%}",
                f"{np.mean(list(aurocs.values())):.3f}",
            ),
        ],
    )


def _ranking(machine: Sequence[float], human: Sequence[float]) -> tuple[str, str]:
    return f"{auroc(machine, human):.3f}", f"{caught_at(machine, human, 0.01):.1%}"


def _saved_peers(results: Sequence[_Result]) -> str:
    rows = []
    for source, own in _grouped(
        [r for r in results if r.row.get("peer_scores")], lambda r: r.source
    ).items():
        for peer in ["textassay", *sorted({peer for r in own for peer in r.row["peer_scores"]})]:
            scores = [
                (r.is_machine, {"textassay": r.score, **r.row["peer_scores"]}.get(peer))
                for r in own
            ]
            machine, human = (
                [s for label, s in scores if label == side and s is not None]
                for side in (True, False)
            )
            if machine and human:
                rows.append((source, peer, *_ranking(machine, human)))
    return table(
        "Beside the peers' saved scores.", ("Source", "Detector", "AUROC", "Caught at 1%"), rows
    )


def _spliced(data: Path, examiner: Examiner, most: int) -> str:
    """About 100 words of a machine's essay, at a random place in a student's on the same topic."""
    rows, random = load_rows(data, "machine-text/herbold-essays"), Random(0)
    machine = {row["group"]: row["text"] for row in rows if row["label"] == "machine"}
    texts, ranges = [], []
    for row in [row for row in rows if row["label"] == "human" and row["group"] in machine][:most]:
        own, other = (
            [s.of(t) for s in sentences(t)]
            for t in (
                View(row["text"]).normalised.text,
                View(machine[row["group"]]).normalised.text,
            )
        )
        at, first = random.randint(0, len(own)), random.randint(0, max(0, len(other) - 5))
        before, passage = " ".join(own[:at]), " ".join(other[first : first + 5])
        texts.append(" ".join([before, passage, *own[at:]]).strip())
        ranges.append((len(before), len(before) + len(passage)))
    views, scores = list(map(View, texts)), ([], [])  # type: ignore[var-annotated]
    for view, traced, (start, end) in zip(
        views, examiner.detectors[0].measure(views), ranges, strict=True
    ):
        bounds, smoothed = sentence_scores(view, traced.trace)
        for middle, score in zip(
            view.wording.starts[(bounds[:-1] + bounds[1:]) // 2], smoothed, strict=True
        ):
            scores[0 if start <= middle <= end else 1].append(score)
    found = [report.findings[0].outcome == "found" for report in examiner.reports(texts)]
    return table(
        "Five machine sentences put into a student's essay.",
        ("What", "Figure"),
        [("Essays found", share(found)), ("Sentences: AUROC", f"{auroc(*scores):.3f}")],
    )


def _zero_shot(estimator: Any, human: list[_Result], machine: list[_Result]) -> str:
    def signals(results: list[_Result]) -> dict[str, Any]:
        return {
            source: estimator.signals(
                np.array(
                    [
                        e.sum(axis=0)
                        for e in estimator.all_evidence([View(r.row["text"]) for r in own])
                    ]
                )
            )
            for source, own in _grouped(
                [r for r in results if r.source not in PAPERS], lambda r: r.source
            ).items()
        }

    people, machines = signals(human), signals(machine)
    everyone = np.vstack(list(people.values()))
    columns = {"n-grams": 0, "encoder": 1, "Fast-DetectGPT": 2, "Binoculars": 4, "log-rank": 5}
    rows = []
    for name, at in columns.items():
        areas = [auroc(own[:, at], people.get(s, everyone)[:, at]) for s, own in machines.items()]
        caught = [caught_at(own[:, at], everyone[:, at], 0.01) for own in machines.values()]
        rows.append((name, f"{np.mean(areas):.3f}", f"{np.mean(caught):.1%}"))
    return table(
        "Each signal alone, with the same small models: means over the sources.",
        ("Signal", "AUROC", "Caught at 1% of these human texts"),
        rows,
    )
