"""`generated_paper` on passages, unknown generators and spun text, beside its peers."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from textassay.bench.examining import findings_of, found
from textassay.bench.layout import share, table
from textassay.checks.generated_paper import GeneratedPaper
from textassay.core.document import Span
from textassay.io.datasets import load_rows
from textassay.train.generated_paper import GENERATORS, Split, fit_phrases, with_other_prose
from textassay.train.new_generator import with_new_generator
from textassay.train.samples import Sample, views

_SAMPLES, _PASSAGE_SENTENCES, _TORTURED = 20, 5, 5
_SENTENCE_GAP = re.compile(r"(?<=[a-z\]]{2}[.?]) (?=[A-Z])")

Flags = Callable[[Sequence[str]], list[bool]]


def run(data: Path) -> Iterator[str]:
    split = with_other_prose(data)
    yield _passages(split)
    yield _tortured(data, split)
    yield _unknown_generators(data, split)
    yield _unknown_collections(data, split)


def _papers(samples: Sequence[Sample], kind: str) -> list[Sample]:
    return [sample for sample in samples if sample.kind == kind]


def _texts(samples: Sequence[Sample], kind: str) -> list[str]:
    return [sample.view.document.text for sample in _papers(samples, kind)]


def _inserted(paper: str, passage: str, random: Random) -> tuple[str, Span]:
    gaps = [gap.end() for gap in _SENTENCE_GAP.finditer(paper, 0, len(paper) * 7 // 10)]
    at = random.choice(gaps or [0])
    return f"{paper[:at]}{passage} {paper[at:]}", Span(at, at + len(passage))


def _passage(paper: str, random: Random) -> str:
    """From between the title and the references."""
    sentences = _SENTENCE_GAP.split(paper[: len(paper) * 7 // 10])
    first = random.randrange(1, len(sentences) - _PASSAGE_SENTENCES)
    return " ".join(sentences[first : first + _PASSAGE_SENTENCES])


def _passages(split: Split) -> str:
    human, random = _texts(split.test, "research papers"), Random(0)
    peers: dict[str, Flags] = {
        "Mean Dependency": lambda texts: found(findings_of("generated_paper", texts, method="knn")),
        "Labbé < 0.56": _labbe(split),
        "TF-IDF windows": _windows(split),
    }
    rows = [
        (
            "none",
            share(found(findings_of("generated_paper", human))),
            "",
            "",
            *(sum(f(human)) for f in peers.values()),
        )
    ]
    for generator in GENERATORS:
        own = _texts(split.test, generator)
        mixed = [_inserted(paper, _passage(random.choice(own), random), random) for paper in human]
        texts = [text for text, _ in mixed]
        findings = findings_of("generated_paper", texts)
        inside = outside = 0
        for (_, span), finding in zip(mixed, findings, strict=True):
            for p in (passage for passage in finding.passages if passage.label == "generated"):
                overlap = max(0, min(p.end, span.end) - max(p.start, span.start))
                inside, outside = inside + overlap, outside + p.end - p.start - overlap
        marked = (
            inside / sum(span.end - span.start for _, span in mixed),
            outside / sum(map(len, human)),
        )
        theirs = (sum(flags(texts)) for flags in peers.values())
        rows.append((generator, share(found(findings)), *(f"{m:.2%}" for m in marked), *theirs))
    return table(
        "Papers found, with one five-sentence passage put into each, and the share marked.",
        ("Passage", "Found", "Of the passage", "Of the rest", *peers),
        rows,
    )


def _labbe(split: Split) -> Flags:
    """Half the L1 distance between word frequencies, to the nearest generated paper."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import manhattan_distances

    known = [text for generator in GENERATORS for text in _texts(split.training, generator)[:50]]

    def flags(texts: Sequence[str]) -> list[bool]:
        rows = TfidfVectorizer(use_idf=False, norm="l1").fit_transform([*known, *texts])
        distances = manhattan_distances(rows[len(known) :], rows[: len(known)]) / 2
        return (distances.min(axis=1) < 0.56).tolist()

    return flags


def _windows(split: Split) -> Flags:
    """Logistic regression on five sentences at a time, which flags at a probability of 0.9."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    def windows(text: str) -> list[str]:
        sentences = _SENTENCE_GAP.split(text)
        return [" ".join(sentences[at : at + 5]) for at in range(0, max(1, len(sentences) - 4), 2)]

    human = [w for text in _texts(split.training, "research papers")[::5] for w in windows(text)]
    generated = [w for g in GENERATORS for t in _texts(split.training, g)[:50] for w in windows(t)]
    model = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LogisticRegression(C=10)
    )
    model.fit(human + generated, [0] * len(human) + [1] * len(generated))
    return lambda texts: [model.predict_proba(windows(text))[:, 1].max() > 0.9 for text in texts]


def _tortured(data: Path, split: Split) -> str:
    listed = sorted({row["tortured"] for row in load_rows(data, "tortured-phrases/phrases")})
    random, spun, wanted = Random(0), [], []
    for paper in _texts(split.test, "research papers"):
        wanted.append(random.sample(listed, _TORTURED))
        for phrase in wanted[-1]:
            paper, _ = _inserted(paper, f"We then turn to the {phrase} in some detail.", random)
        spun.append(paper)
    findings = findings_of("generated_paper", spun)
    exact = [
        any(p.of(text).strip(")") == phrase.strip(")") for p in finding.passages)
        for text, phrases, finding in zip(spun, wanted, findings, strict=True)
        for phrase in phrases
    ]
    essays = findings_of("generated_paper", _texts(split.test, "learners' essays"))
    return table(
        "Five phrases of the uncurated list, put into each paper.",
        ("What", "Share"),
        [
            ("Papers found", share(found(findings))),
            ("Phrases marked exactly", share(exact)),
            ("Learners' essays found", share(found(essays))),
            ("Learners' essays with any phrase", share([bool(f.passages) for f in essays])),
        ],
    )


def _without(split: Split, is_left_out: Callable[[Sample], bool]) -> tuple[Split, list[Sample]]:
    parts = split.training, split.calibration, split.test
    rest = Split(*([sample for sample in part if not is_left_out(sample)] for part in parts))
    return rest, [sample for part in parts for sample in part if is_left_out(sample)]


def _flagged(detector: GeneratedPaper, samples: Sequence[Sample]) -> str:
    return share(found(detector.examine(views(samples))))


def _unknown_generators(data: Path, split: Split) -> str:
    human, rows = [sample for sample in split.test if sample.label == "human"], []
    for generator in GENERATORS:
        rest, papers = _without(split, lambda sample: sample.kind == generator)  # noqa: B023
        unaware = fit_phrases(data, rest)
        taught = with_new_generator(unaware, generator, papers[:_SAMPLES])
        flagged = _flagged(unaware, papers), _flagged(taught, papers[_SAMPLES:])
        rows.append((generator, *flagged, _flagged(taught, human)))
    return table(
        f"Each generator left out of training, and then learned from {_SAMPLES} papers.",
        ("Generator", "Found unseen", "Found once learned", "Human texts then flagged"),
        rows,
    )


def _unknown_collections(data: Path, split: Split) -> str:
    sources = {row["id"]: row["source"] for row in load_rows(data, "real-papers/papers")}
    rows = []
    for source in sorted(set(sources.values())):
        rest, papers = _without(split, lambda s: sources.get(s.view.document.id) == source)  # noqa: B023
        findings = fit_phrases(data, rest).examine(views(papers))
        rows.append(
            (source, share(found(findings)), f"{np.max([f.score or 0 for f in findings]):.2f}")
        )
    return table(
        "Each collection of human papers left out of training and calibration.",
        ("Collection", "Flagged", "Highest score, of the 1 needed"),
        rows,
    )
