import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from textassay.estimators import LinearStyleClassifier, StockPhraseClassifier
from textassay.text.view import View

TEXTS = ["red fox red hen", "red fox ran far", "blue jay ran", "blue jay blue sky"]
LABELS = ["farm", "farm", "wood", "wood"]


def test_scores_equal_scikit_learns():
    ours = LinearStyleClassifier([("words", (1, 2), 1.0)], least_windows=1).fit(TEXTS, LABELS)
    theirs = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, smooth_idf=False),
        LogisticRegression(solver="liblinear"),
    ).fit(TEXTS, LABELS)
    unseen = ["red red red jay", "blue sky fox moon", "moon"]
    # Weights are stored in half precision.
    assert ours.decision_function(unseen) == pytest.approx(
        theirs.decision_function(unseen), abs=2e-3
    )


def test_the_reasons_are_what_raised_the_score():
    fitted = LinearStyleClassifier([("words", (1,), 1.0)], least_windows=1).fit(TEXTS, LABELS)
    (scored,) = fitted.score_windows([view := View("Red sky, blue moon")])
    assert fitted.telling_phrases(view, scored, 5) == ["blue", "sky"]


def test_stock_phrases_recur_in_a_generator_and_never_in_human_text():
    fitted = StockPhraseClassifier(window=10).fit(
        ["we now prove the lemma holds", "we now prove the lemma fails", "so we now prove it"],
        ["toy", "toy", "human"],
    )
    once, twice = fitted.matches(
        ["we now prove the lemma holds", "prove the lemma, prove the lemma"]
    )
    assert (once.places.tolist(), once.score) == ([1, 2], 0.2)
    assert twice.score == 0.1
