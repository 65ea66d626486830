"""Against the tables that stylo and JGAAP saved."""

import csv

import numpy as np
import pytest

from textassay import read
from textassay.estimators import AuthorshipClassifier
from textassay.estimators.distances import DISTANCES, Scale
from textassay.explore import analysis, stylo
from textassay.explore.counting import count_words, named_texts
from textassay.explore.settings import Settings
from textassay.features.spec import parse_spec
from textassay.features.table import FeatureTable
from textassay.io.datasets import load_rows
from textassay.text.view import View


@pytest.fixture(scope="module")
def saved(data):
    return data / "stylo-results"


@pytest.fixture(scope="module")
def papers(saved):
    return named_texts(read(saved / "corpus"))


@pytest.fixture(scope="module")
def table(papers):
    return count_words(papers)


def test_stylos_frequencies(saved, table):
    theirs = stylo.read_frequencies(saved / "table_with_frequencies.txt")
    assert table.names == theirs.names
    assert table.words[:300] == theirs.words == stylo.read_wordlist(saved / "wordlist.txt")
    assert table.percents[:, :300] == pytest.approx(theirs.percents, abs=1e-10)


@pytest.mark.parametrize("name", ["delta", "eder", "argamon", "wurzburg", "minmax"])
def test_stylos_distances(saved, table, name):
    theirs = stylo.read_frequencies(saved / f"distance_{name}_100mfw.txt").percents
    *_, ours = analysis.distances(table.percents, Settings(distance=name).measure, [30, 70, 100])
    assert ours == pytest.approx(theirs, abs=1e-10)


def test_stylos_edges(saved, table):
    ours = stylo.edges(
        table.names, *analysis.distances(table.percents, DISTANCES["burrows"], [100])
    )
    assert sorted(ours.split()) == sorted((saved / "edges_delta_100mfw.csv").read_text().split())


def test_stylos_zeta(saved, papers):
    _, *rows = csv.reader((saved / "zeta_craig.csv").read_text().splitlines())
    ours = analysis.zeta(
        *([t for t in papers if t.author == name] for name in ("Hamilton", "Madison"))
    )
    assert ours == pytest.approx({word: float(score) for word, score in rows}, abs=1e-10)


@pytest.fixture(scope="module")
def jgaap(data):
    rows = load_rows(data, "brennan-greenstadt/documents")
    rankings = {row["id"]: row["rankings"] for row in load_rows(data, "jgaap-results/rankings")}
    known = [row for row in rows if not row["id"].endswith("_01")]
    return rankings, {row["id"]: row["text"] for row in rows}, known


@pytest.mark.parametrize(
    ("experiment", "method", "features"),
    [
        ("juola-attribution", "juola", None),
        ("word-bigrams", "centroid:cosine", "raw,lower,separate-punctuation,spaced-words:2"),
        *(
            (f"characters-{name}-distance", f"centroid:{name}", "raw,lower,characters:1")
            for name in ("cosine", "manhattan", "canberra")
        ),
        ("characters-soergle-distance", "centroid:min-max", "raw,lower,characters:1"),
    ],
)
def test_jgaaps_rankings(jgaap, experiment, method, features):
    rankings, texts, known = jgaap
    fitted = AuthorshipClassifier(method, features).fit(
        [r["text"] for r in known], [r["author"] for r in known]
    )
    for id, ranking in rankings[experiment].items():
        nearest = {author: distance for author, _, distance in reversed(ranking)}
        ours = dict(zip(fitted.classes_, -fitted.decision_function([texts[id]])[0], strict=True))
        assert ours == pytest.approx(nearest, abs=1e-10)


def test_jgaaps_delta(jgaap):
    """JGAAP picks its words from all the texts, divides by those words alone, and sums."""
    rankings, texts, known = jgaap
    views = [View(row["text"]) for row in known] + [View(texts[id]) for id in rankings["delta"]]
    table = FeatureTable.learn(
        parse_spec("raw,lower,separate-punctuation,spaced-words,top=51"), views
    )
    rows = table.frequencies(views)[:, np.not_equal(table.names(np.arange(51), views), "also")]
    rows /= rows.sum(axis=1, keepdims=True)
    rows = Scale(DISTANCES["burrows"], rows[: len(known)])(rows)
    ours = 50 * DISTANCES["burrows"].between(rows[len(known) :], rows[: len(known)])
    theirs = [[distance for *_, distance in ranking] for ranking in rankings["delta"].values()]
    assert np.sort(ours) == pytest.approx(np.array(theirs), abs=1e-10)
