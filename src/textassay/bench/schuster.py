"""Schuster et al.'s Tables 1 and 2, and the rows that their paper lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from textassay.bench import schuster_detectors as detectors
from textassay.bench.examining import findings_of, found
from textassay.bench.layout import paragraph, points, share, table
from textassay.bench.liars import human_liars
from textassay.bench.racing import timed
from textassay.bench.schuster_detectors import Method
from textassay.bench.schuster_sets import EDITS, Item, Sets, build_sets
from textassay.core.document import Document
from textassay.runtime.catalogue import GENERATOR, SMALL_GENERATOR
from textassay.runtime.generator import generator_model
from textassay.simulate.negation import sampled_places
from textassay.stats.intervals import wilson_interval
from textassay.text.arrays import Array

_SIZE, _QUICK_SIZE, _SHORT_ANSWER_WORDS = 1000, 110, 10
_HEADER = (
    "Test",
    "Detector",
    "Texts",
    "Precision",
    "Recall",
    "F1",
    "Accuracy",
    "Paper: P, R, F1, accuracy",
)


@dataclass(frozen=True, slots=True)
class _Test:
    """`zero_shot` and `adaptive` are the paper's figures."""

    name: str
    items: Sequence[Item]
    is_fake: Array
    adapted: Method
    adaptive: str
    zero_shot: str = ""


def run(
    data: Path,
    work: Path,
    plot: Path,
    quick: bool,
    rows: int | None = None,
    generator: str | None = None,
    detector: str | None = None,
    scores: Path | None = None,
) -> Iterator[str]:
    yours = (
        detectors.users_methods(detectors.users_scores(detector, scores))
        if detector or scores
        else None
    )
    generator = generator or (SMALL_GENERATOR if quick else GENERATOR)
    sets = build_sets(data, work, generator, rows or (_QUICK_SIZE if quick else _SIZE))
    shipped: Method = yours[0] if yours else detectors.zero_shot
    measured = {}
    for title, tests in (
        ("Table 1: false against true", _veracity(sets)),
        ("Table 2: machine against human", _provenance(sets)),
    ):
        lines = []
        for test in (test for test in tests if len(set(test.is_fake)) == 2):
            methods = {
                "zero-shot": (shipped, test.zero_shot),
                "adaptive": (yours[1] if yours else test.adapted, test.adaptive),
                "length alone": (detectors.length_alone, ""),
                "majority": (detectors.majority, ""),
            }
            for name, (method, published) in methods.items():
                said = method(test.items, test.is_fake)
                lines.append((test.name, name, *_figures(test.is_fake, said), published))
                if name == "adaptive":
                    measured[test.name] = (said == test.is_fake), published
        yield table(
            f"{title}. F1 is the mean over both classes; accuracy has its 95% interval.",
            _HEADER,
            lines,
        )
    yield _four_cells(sets, shipped)
    _plot(measured, plot)
    yield paragraph(f"The adaptive accuracies are drawn beside the paper's in {plot}.")
    if not yours:
        yield from _with_sources(sets)
        yield human_liars(data)
        yield _negation_speed(sets, generator)
    yield _differences(sets, generator)


def _by(items: Sequence[Item], what: str) -> tuple[Sequence[Item], Array]:
    return items, np.array([getattr(item, what) for item in items], dtype=bool)


def _answers(sets: Sets) -> list[Item]:
    return [item for item in sets.items["qa"] if item.is_machine]


def _veracity(sets: Sets) -> Iterator[_Test]:
    short = [item for item in _answers(sets) if len(item.suspect.split()) <= _SHORT_ANSWER_WORDS]
    yield _Test("QA", *_by(_answers(sets), "is_false"), detectors.adapted_deep, ".72 .71 .71 71%")
    yield _Test("QA, up to ten words", *_by(short, "is_false"), detectors.adapted_deep, "62%")
    for edits, published in zip(
        EDITS, (".53 .52 .53 53%", ".66 .65 .65 65%", ".73 .47 .63 65%"), strict=True
    ):
        yield _Test(
            f"m = {edits}",
            *_by(sets.items[f"negation-{edits}"], "is_false"),
            detectors.adapted_ngrams,
            published,
        )


def _provenance(sets: Sets) -> Iterator[_Test]:
    for name, key, *published in (
        ("Full article", "full", ".93 .94 .94 94%", ".84 .98 .90 90%"),
        ("g = 20%", "extension", ".90 .97 .95 95%", ".52 .20 .45 51%"),
        ("g = 1%", "one-sentence", ".91 .95 .94 95%", ".07 .01 .28 37%"),
        ("QA, who wrote it", "qa", ".82 .86 .83 83%"),
    ):
        yield _Test(name, *_by(sets.items[key], "is_machine"), detectors.adapted_deep, *published)


def _figures(is_fake: Array, said: Array) -> tuple[str, ...]:
    from sklearn.metrics import precision_recall_fscore_support

    precision, recall, f1, _ = precision_recall_fscore_support(
        is_fake, said, labels=[False, True], zero_division=0
    )
    right = int(np.sum(said == is_fake))
    low, high = wilson_interval(right, len(said))
    shares = (f"{value:.2f}" for value in (precision[1], recall[1], f1.mean()))
    return f"{len(said):,}", *shares, f"{right / len(said):.0%} [{low:.0%}, {high:.0%}]"


def _four_cells(sets: Sets, method: Method) -> str:
    cells = {
        "Human, true (articles)": [item for item in sets.items["negation-2"] if not item.is_false],
        "Human, false (the same, with two words moved)": [
            i for i in sets.items["negation-2"] if i.is_false
        ],
        "Machine, true (answers)": [item for item in _answers(sets) if not item.is_false],
        "Machine, false (answers)": [item for item in _answers(sets) if item.is_false],
    }
    rows = (
        (name, share(method(own, np.zeros(0)).tolist() if own else []))
        for name, own in cells.items()
    )
    return table("What the zero-shot detector flags.", ("Wording and truth", "Flagged"), rows)


def _with_sources(sets: Sets) -> Iterator[str]:
    groups = (item.group for key in ("negation-2", "extension") for item in sets.items[key])
    articles, lines = [sets.sources[group] for group in dict.fromkeys(groups)], []
    for edits in EDITS:
        items, is_fake = _by(sets.items[f"negation-{edits}"], "is_false")
        said = np.array(found(findings_of("sources", [i.text for i in items], sources=articles)))
        people = "people, m = 2: F1 .74" * (edits == 2)
        lines.append(
            (f"m = {edits}", f"among {len(articles)} articles", *_figures(is_fake, said), people)
        )
    if answers := _answers(sets):
        findings = findings_of(
            "sources", [Document(i.text, sources=(sets.sources[i.group],)) for i in answers]
        )
        labels = np.array([finding.passages[-1].label for finding in findings])
        is_fake, people = _by(answers, "is_false")[1], "people with sources: F1 .84"
        lines.append(("QA", "unless supported", *_figures(is_fake, labels != "supported"), people))
        lines.append(("QA", "if contradicted", *_figures(is_fake, labels == "contradicted"), ""))
    items, is_fake = _by(sets.items["events"], "is_false")
    documents = [
        Document(item.text, sources=tuple(sets.sources[f"{item.group}/{n}"] for n in range(2)))
        for item in items
    ]
    findings = findings_of("sources", documents)
    said = np.array(found(findings))
    lines.append(("m = 2", "independent reports", *_figures(is_fake, said), ""))
    yield table("False against true, by the `sources` check.", _HEADER, lines)
    covered = share(
        [passage.label != "unsupported" for finding in findings for passage in finding.passages]
    )
    yield paragraph(
        f"Coverage: two independent reports support or contradict {covered} of the statements."
    )


def _negation_speed(sets: Sets, generator: str) -> str:
    text, model = (
        min((item.text for item in sets.items["negation-2"]), key=len),
        generator_model(generator, False),
    )
    places = sampled_places(text, 0)
    together, used = timed(lambda: model.negation_scores(text, places))
    apart, plainly = timed(lambda: [model.negation_scores(text, [place]) for place in places])
    choices = [(-np.ravel(scores)).argsort()[:10].tolist() for scores in (together, apart)]
    ours, plain, same = (
        used.cpu,
        plainly.cpu,
        "are the same" if choices[0] == choices[1] else "differ",
    )
    return paragraph(
        f"""Scoring {len(places)} places in {len(text.split())} words takes {ours:.1f} CPU seconds,
        against {plain:.1f} with one pass for each: {plain / ours:.0f} times as fast. The ten best
        choices {same}."""
    )


def _plot(measured: dict[str, tuple[Array, str]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((7, 4), layout="constrained")
    axes, rows = figure.add_subplot(), np.arange(len(measured))[::-1]
    lows, highs = zip(
        *(wilson_interval(right.sum(), len(right)) for right, _ in measured.values()), strict=True
    )
    axes.hlines(rows, lows, highs)
    axes.plot(
        [right.mean() for right, _ in measured.values()],
        rows,
        "o",
        label="Here, with its 95% interval",
    )
    axes.plot(
        [int(paper[-3:-1]) / 100 for _, paper in measured.values()],
        rows,
        "kx",
        label="Schuster et al.",
    )
    axes.axvline(0.5, color="grey", linestyle=":")
    axes.set(yticks=rows, yticklabels=list(measured), xlabel="Accuracy of the adaptive detector")
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, dpi=120)


def _differences(sets: Sets, generator: str) -> str:
    skipped = sum(sets.skipped.values(), Counter[str]())
    return points(
        "Where our data and method differ from the paper's:",
        [
            "The full articles and g = 1% are the authors' own, with their spacing made uniform: "
            "as published, double spaces alone give every g = 1% label away.",
            f"The others are rebuilt with {generator}, from six outlets' news and from NewsQA. "
            "The paper used GPT-2 Medium on The New York Times, and Grover-Mega for its answers.",
            "Its answers were labelled by people. Ours are model-labelled, against the gold "
            "answers.",
            "Its detector was Grover-Mega. Zero-shot is here `machine_text` at 1% false alarms. "
            "Adaptive weighs the deep signals and GPT-2's anew, or retrains the n-grams for m, "
            "in five folds by article.",
            *(f"Skipped in this run ({count:,}): {reason}." for reason, count in skipped.items()),
        ],
    )
