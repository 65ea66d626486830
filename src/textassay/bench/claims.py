"""`sources` on people's labels, on altered news and as a search engine, beside its peers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from textassay.bench.alterations import KINDS, altered
from textassay.bench.examining import findings_of
from textassay.bench.layout import share, table
from textassay.bench.peers import all_pairs
from textassay.bench.racing import timed
from textassay.checks.sources.check import shipped_judge
from textassay.core.document import Document
from textassay.core.report import Finding
from textassay.io.claims import SETS, abstracts, claim_rows
from textassay.io.datasets import Row, load_rows
from textassay.retrieval.library import open_library
from textassay.retrieval.search import BEST, CANDIDATES, Search, by_meaning
from textassay.stats.intervals import describe_share
from textassay.stats.scores import auroc, balanced_accuracy
from textassay.text.outline import outline
from textassay.text.terms import terms
from textassay.text.view import BODY

# Whole responses take ten times as long as single claims.
_LONG_SETS = ("ragtruth", "faithbench")
_ARTICLES = 100


def run(data: Path, rows: int = 300) -> Iterator[str]:
    return _sections(data, max(rows, 60))


def _sections(data: Path, most: int) -> Iterator[str]:
    rows = {
        name: claim_rows(data, name, "test", most // 2 if name in _LONG_SETS else most)
        for name in (*SETS, "faithbench")
    }
    findings = {
        name: findings_of("sources", [row["document"] for row in own]) for name, own in rows.items()
    }
    yield _accuracy(data, rows, findings)
    yield _accusations(rows, findings)
    yield _peers(rows["faithbench"], findings["faithbench"])
    yield _altered_news(data, most // 3)
    yield _independent_reports(data, most // 30)
    yield _retrieval(data, most)
    yield _all_pairs(rows["qags"][: most // 6], claim_rows(data, "qags", "dev", most // 12))


def _supports(findings: Sequence[Finding]) -> list[float]:
    return [0 if finding.score is None else 1 - finding.score for finding in findings]


def _is_supported(rows: Sequence[Row]) -> list[bool]:
    return [row["label"] == "supported" for row in rows]


def _figures(rows: Sequence[Row], scores: Sequence[float], cut: float) -> tuple[float, float]:
    truth, given = np.array(_is_supported(rows)), np.array(scores)
    return auroc(given[truth], given[~truth]), balanced_accuracy(truth, given >= cut)


def _best_cut(sets: Sequence[tuple[Sequence[Row], Sequence[float]]]) -> float:
    def accuracy(cut: float) -> float:
        return sum(balanced_accuracy(_is_supported(r), np.array(s) >= cut) for r, s in sets)

    return max(np.linspace(0, 1, 101).tolist(), key=accuracy)


def _overlaps(rows: Sequence[Row]) -> list[float]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w+", text.lower())) - ENGLISH_STOP_WORDS

    pairs = ((words(row["claim"]), words(" ".join(row["document"].sources))) for row in rows)
    return [len(claim & source) / max(1, len(claim)) for claim, source in pairs]


def _accuracy(data: Path, rows: dict[str, list[Row]], findings: dict[str, list[Finding]]) -> str:
    dev = (claim_rows(data, name, "dev", 1000) for name in SETS)
    overlap_cut = _best_cut([(own, _overlaps(own)) for own in dev])
    cut = shipped_judge()[0].least_support
    figures = [
        (
            *_figures(rows[name], _supports(findings[name]), cut),
            *_figures(rows[name], _overlaps(rows[name]), overlap_cut),
        )
        for name in SETS
    ]
    names = [f"{name} ({len(rows[name]):,})" for name in SETS]
    return table(
        "Supported against the rest, on test. Each method has one threshold, chosen on dev.",
        ("Set (claims)", "AUROC", "Balanced accuracy", "Word overlap: AUROC", "accuracy"),
        (
            (name, *(f"{value:.3f}" for value in own))
            for name, own in zip([*names, "Mean"], [*figures, np.mean(figures, 0)], strict=True)
        ),
    )


def _accusations(rows: dict[str, list[Row]], findings: dict[str, list[Finding]]) -> str:
    pairs = {name: list(zip(rows[name], findings[name], strict=True)) for name in rows}
    pairs["All"] = [pair for own in pairs.values() for pair in own]

    def shares(own: list[tuple[Row, Finding]]) -> Iterator[str]:
        true, false = (
            [f for r, f in own if r["label"] == k] for k in ("supported", "contradicted")
        )
        yield share([p.label == "contradicted" for finding in true for p in finding.passages])
        yield from (share([f.outcome == "found" for f in chosen]) for chosen in (true, false))

    return table(
        "Accusations, on the same claims.",
        ("Set", "Supported statements contradicted", "Supported texts found", "Contradicted found"),
        ((name, *shares(own)) for name, own in pairs.items()),
    )


def _peers(rows: list[Row], findings: list[Finding]) -> str:
    figures = {"textassay": _figures(rows, _supports(findings), shipped_judge()[0].least_support)}
    for peer in rows[0]["peer_scores"]:
        scored = [row for row in rows if row["peer_scores"].get(peer) is not None]
        figures[peer] = _figures(scored, [row["peer_scores"][peer] for row in scored], 0.5)
    return table(
        f"The peers' saved scores, on {len(rows)} summaries of FaithBench, which was picked to be "
        "hard for them.",
        ("Detector", "AUROC", "Balanced accuracy"),
        ((name, f"{area:.3f}", f"{accuracy:.3f}") for name, (area, accuracy) in figures.items()),
    )


def _altered_news(data: Path, most: int) -> str:
    articles = [row["text"] for row in load_rows(data, "news/articles")[-_ARTICLES:]]
    random, lines = Random(0), []
    for kind in KINDS:
        changes = list(filter(None, (altered(text, kind, random) for text in articles[:most])))
        caught, others = [], []
        findings = findings_of("sources", [text for text, _ in changes], sources=articles)
        for (_, place), finding in zip(changes, findings, strict=True):
            flagged = [p for p in finding.passages if p.label == "contradicted"]
            caught.append(any(p.start <= place.start < p.end for p in flagged))
            others += [p in flagged for p in finding.passages if not p.start <= place.start < p.end]
        lines.append((kind, share(caught), share(others)))
    return table(
        f"One sentence of an article altered, with the original among {_ARTICLES} as sources.",
        ("Change", "That sentence contradicted", "Other sentences contradicted"),
        lines,
    )


def _independent_reports(data: Path, most: int) -> str:
    events: dict[str, list[str]] = {}
    for row in load_rows(data, "news/seesaw_events"):
        events.setdefault(row["event"], []).append(row["text"])
    told = list(events.values())[-most:]
    findings = findings_of(
        "sources", [Document(first, sources=tuple(others)) for first, *others in told]
    )
    labels = Counter(passage.label for finding in findings for passage in finding.passages)
    return table(
        "Honest news against two other outlets' reports of the event.",
        ("What", "Share"),
        [
            *((f"Statements {k}", describe_share(n, labels.total())) for k, n in labels.items()),
            ("Articles found", share([finding.outcome == "found" for finding in findings])),
        ],
    )


def _retrieval(data: Path, most: int) -> str:
    search = Search([open_library(abstracts(data)).index])
    rows = [r for r in claim_rows(data, "scifact", "test", most) if r["label"] != "unsupported"]
    found: dict[str, list[bool]] = {"BM25": [], "BM25, then by meaning": []}
    for row in rows:
        hits = search.matching(dict.fromkeys(terms(row["claim"]), 1), CANDIDATES)
        for own, best in zip(found.values(), (hits, by_meaning(row["claim"], hits)), strict=True):
            own.append(
                any(h.source.document.id in map(str, row["source_ids"]) for h in best[:BEST])
            )
    return table(
        "SciFact: a cited abstract among the top five of 5,183.",
        ("Method", "Share"),
        ((method, share(own)) for method, own in found.items()),
    )


def _all_pairs(rows: list[Row], dev: list[Row]) -> str:
    def summac(row: Row) -> float:
        claims, premises = (
            [sentence.text for sentence in outline(Document(text), BODY).sentences]
            for text in (row["claim"], row["source"])
        )
        return all_pairs(claims, premises)

    cuts = shipped_judge()[0].least_support, _best_cut([(dev, list(map(summac, dev)))])
    methods: dict[str, Callable[[], list[float]]] = {
        "textassay": lambda: _supports(findings_of("sources", [row["document"] for row in rows])),
        "All sentence pairs, float32": lambda: list(map(summac, rows)),
    }
    lines = []
    for (name, method), cut in zip(methods.items(), cuts, strict=True):
        scores, used = timed(method)
        lines.append((name, *(f"{x:.3f}" for x in _figures(rows, scores, cut)), f"{used.cpu:.1f}"))
    return table(
        f"Beside SummaC's method with the same model, on {len(rows)} QAGS claims against articles.",
        ("Method", "AUROC", "Balanced accuracy", "CPU seconds"),
        lines,
    )
