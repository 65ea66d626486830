import json
import random

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import cross_val_score

from textassay import Document, UsageError, attribute, examine, verify
from textassay.estimators import AuthorshipClassifier
from textassay.estimators.distances import DISTANCES
from textassay.estimators.style_space import DEFAULT_FEATURES, StyleSpace
from textassay.features.events import CANONICISERS, EVENTS
from textassay.features.spec import parse_spec
from textassay.io.datasets import load_rows
from textassay.text.view import View


def ask(text, known, **options):
    return attribute(text, known=known, **options).findings[0]


def test_it_names_a_candidate_and_shows_why(known, write_as):
    finding = ask(write_as(3, 99), known)
    assert (finding.outcome, finding.author, finding.candidates[0].author) == ("found", "W3", "W3")
    assert finding.false_alarms.rate <= 0.08
    assert "favours W3" in finding.reasons[0]
    assert "48/48" in finding.reasons[1]
    assert [passage.label for passage in finding.passages] == ["telling"]


def test_outsiders_are_seldom_named_unless_the_set_is_closed(known, write_as):
    outcomes = [ask(write_as(writer, 0), known).outcome for writer in range(20, 30)]
    assert outcomes.count("found") <= 2
    assert "not_found" in outcomes
    assert ask(write_as(20, 0), known, closed_set=True).outcome == "found"


def test_a_candidate_is_not_disowned_for_scoring_just_under_twenty_known_texts(samples):
    finding = ask(samples / "human-address.txt", samples.parent / "presidents")
    assert finding.outcome == "inconclusive"


@pytest.mark.parametrize(
    "method", ["juola", "delta", *(f"{k}:{d}" for k in ("nearest", "centroid") for d in DISTANCES)]
)
def test_every_method(known, write_as, method):
    assert ask(write_as(3, 99, 1500), known, method=method, closed_set=True).author == "W3"


@pytest.mark.parametrize(
    "spec",
    [*EVENTS, *(f"{c},characters:2-3" for c in CANONICISERS), "words,cull=50,no-pronouns,top=20"],
)
def test_every_stage_ranks_all_the_authors(known, write_as, spec):
    candidates = ask(write_as(3, 99), known, features=spec, closed_set=True).candidates
    assert len(candidates) == 8
    assert np.isfinite([candidate.score for candidate in candidates]).all()


@pytest.mark.parametrize(("ours", "theirs"), [("manhattan", "cityblock"), ("canberra", "canberra")])
def test_distances_equal_scipys(ours, theirs):
    rows = np.random.default_rng(0).poisson(1, (6, 9)) / 9
    assert DISTANCES[ours].between(rows, rows) == pytest.approx(cdist(rows, rows, theirs))


def test_features_that_the_texts_lack_are_refused(known, write_as):
    with pytest.raises(UsageError, match="none of these features"):
        ask(write_as(3, 99), known, features="no-punctuation,punctuation", closed_set=True)


def test_the_estimator_follows_scikit_learns_contract(known):
    texts, authors = zip(*((d.text, d.author) for d in known), strict=True)
    assert cross_val_score(AuthorshipClassifier(), texts, authors, cv=2).mean() > 0.9


@pytest.mark.parametrize(
    "words", ["的 了 在 是 我 有 和 就 不 人 都 一", "है का में की और से को पर यह भी था कि"]
)
def test_other_scripts(words):
    def text(writer, number):
        weights = [random.Random(f"{writer}{word}").random() for word in words.split()]
        gap = "" if "的" in words else " "
        return gap.join(random.Random(number).choices(words.split(), weights, k=300))

    known = [Document(text(writer, n), author=writer) for writer in "AB" for n in range(3)]
    for method in ("linear", "delta"):
        assert ask(text("B", 9), known, method=method, closed_set=True).author == "B"


@pytest.mark.parametrize(
    ("text", "outcome", "reason"),
    [
        ("", "not_applicable", "empty"),
        ("Only four words here.", "inconclusive", "too short"),
        (
            "Всё смешалось в доме, и никто не знал, что делать дальше. " * 9,
            "not_applicable",
            "Russian",
        ),
    ],
)
def test_unfit_texts_get_a_reason_and_no_name(known, text, outcome, reason):
    finding = ask(text, known, closed_set=True)
    assert (finding.outcome, finding.author) == (outcome, None)
    assert reason in finding.summary


def test_a_known_text_is_pointed_out(known):
    assert "among the known ones, as W1_0.txt" in ask(known[6].text.upper(), known).summary


@pytest.mark.parametrize("method", ["linear", "delta"])
def test_one_text_each_gives_a_ranking_and_no_estimate(known, write_as, method):
    finding = ask(write_as(3, 99), known[::6], method=method)
    assert (finding.outcome, len(finding.candidates)) == ("inconclusive", 8)
    assert "cannot be estimated" in finding.summary


def test_disguise_and_another_genre_get_no_name(known, texts):
    disguised = examine(texts["imitation"], known=known)
    assert disguised.finding("disguise").outcome == "found"
    assert "disguised" in disguised.finding("authorship").summary
    assert ask(texts["imitation"], known, closed_set=True).author is None
    other = ask(texts["machine"], known)
    assert other.outcome == "inconclusive"
    assert "another genre" in other.summary


def test_verification_with_own_impostors(known, write_as):
    own = [document for document in known if document.author == "W3"]
    others = [write_as(writer, 0) for writer in range(30, 70)]
    same, other = (verify(write_as(w, 99), known=own, impostors=others).findings[0] for w in (3, 4))
    assert (same.outcome, same.author) == ("found", "W3")
    assert other.outcome != "found"
    assert other.likelihood_ratio < 1 < same.likelihood_ratio


def test_a_record_brings_its_known_texts(command, texts):
    half = len(texts["human"]) // 2
    rows = [
        {"text": texts["human"][:half], "known": [texts["human"][half:]]},
        {"text": texts["human"]},
    ]
    records = command(
        "verify", "-", "--format", "jsonl", stdin="\n".join(map(json.dumps, rows)).encode()
    ).records
    own, without = (record["findings"][0] for record in records)
    assert own["likelihood_ratio"] > 1
    assert without["outcome"] == "not_applicable"


def test_a_shared_period_and_subject_do_not_pass_for_one_writer(data):
    rows = load_rows(data, "federalist/documents")
    hamilton, madison = (
        [r["text"] for r in rows if r["author"] == name][:8] for name in ("Hamilton", "Madison")
    )
    assert "found" not in {verify(text, known=hamilton).findings[0].outcome for text in madison}


def test_the_command(command, corpus, write_as):
    (corpus / "W1_broken.docx").write_bytes(b"PK\x03\x04 and no more")
    result = command(
        "attribute", "-", "--known", corpus, "--format", "jsonl", stdin=write_as(3, 99).encode()
    )
    (finding,) = result.records[0]["findings"]
    assert (result.status, finding["author"], set(finding["candidates"][0])) == (
        1,
        "W3",
        {"author", "score"},
    )
    for option, listed in (("--method", "kullback-leibler"), ("--features", "function-words")):
        refused = command("attribute", "-", "--known", corpus, option, "nonsense")
        assert refused.status == 2
        assert listed in refused.err


@pytest.mark.parametrize("texts", [60, 1200])
def test_the_default_is_scikit_learns_ridge_regression(write_as, texts):
    views = [View(write_as(number % 6, number, 80)) for number in range(texts + 20)]
    known, asked, authors = views[:texts], views[texts:], np.arange(texts) % 6
    space = StyleSpace.learn(parse_spec(DEFAULT_FEATURES), known)
    rows, targets = space.rows(known).astype(float), np.eye(6)[authors] - 1 / 6
    theirs = KernelRidge(alpha=0.05, kernel="precomputed").fit(rows @ rows.T + 10, targets)
    lengths = np.linalg.norm(theirs.dual_coef_.T @ rows, axis=1)
    expected = theirs.predict(space.rows(asked) @ rows.T + 10) / lengths
    ours = AuthorshipClassifier().fit(known, authors).decision_function(asked)
    assert ours == pytest.approx(expected, abs=1e-4)
