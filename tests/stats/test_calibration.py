import numpy as np
import pytest
from scipy.stats import binomtest

from textassay.stats.calibration import Calibration
from textassay.stats.intervals import percent, wilson_interval


def calibration(scores, words=100, kinds=0, **options):
    scores = np.asarray(scores, dtype=float)
    words, kinds = (np.broadcast_to(value, scores.shape) for value in (words, kinds))
    return Calibration(scores, words, kinds, ["news", "essays"], [50, 200], "texts", **options)


@pytest.mark.parametrize(("hits", "total"), [(0, 11), (5, 6), (22, 28), (3, 5000), (7, 7)])
def test_the_interval_is_wilsons(hits, total):
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert wilson_interval(hits, total) == pytest.approx(tuple(expected), abs=1e-12)


def test_a_small_risk_is_not_rounded_to_zero():
    assert [percent(x) for x in (0, 0.00004, 0.0123, 0.5, 1)] == [
        "0%",
        "0.004%",
        "1.2%",
        "50%",
        "100%",
    ]


def test_the_top_of_the_interval_stays_under_the_rate():
    threshold = calibration(range(1000)).threshold(100, 0.01)
    assert wilson_interval(3, 1000)[1] <= 0.01 < wilson_interval(4, 1000)[1]
    assert (threshold.value, threshold.false_alarms.rate) == (996, 4 / 1001)


def test_the_rate_holds_on_fresh_texts():
    random = np.random.default_rng(0)
    threshold = calibration(random.normal(size=5000)).threshold(100, 0.01)
    assert 0.004 < np.mean(random.normal(size=200_000) > threshold.value) < 0.01


def test_each_length_has_its_own_threshold():
    scores, words = np.r_[np.arange(1000), np.arange(1000) / 10], np.repeat([60, 900], 1000)
    fitted = calibration(scores, words)
    assert [fitted.threshold(n, 0.01).value for n in (199, 200, 10**6)] == [996, 99.6, 99.6]
    assert fitted.threshold(49, 0.01) is None


def test_a_small_kind_of_text_is_not_sacrificed_to_the_average():
    scores, kinds = np.r_[np.zeros(20_000), np.arange(1, 101)], np.repeat([0, 1], [20_000, 100])
    threshold = calibration(scores, kinds=kinds).threshold(100, 0.01)
    assert threshold.value == 99
    assert "essays, 1%" in threshold.false_alarms.population


def test_too_few_texts_vouch_for_nothing():
    assert calibration(range(300)).threshold(100, 0.01) is None
    assert calibration(range(1000)).threshold(500, 0.01) is None


def test_a_floor_rules_when_any_rate_will_do():
    threshold = calibration(range(100), floor=79.5).threshold(100, 1.0)
    assert (threshold.value, threshold.false_alarms.rate) == (79.5, 0.2)


def test_the_rate_is_what_new_texts_can_expect_even_from_a_few_scores():
    random, promised, seen = np.random.default_rng(0), [], []
    for scores in random.random((400, 20)):
        few = Calibration(scores, np.full(20, 100), np.zeros(20, int), ["all"], [50], "texts")
        threshold = few.threshold(100, 0.2)
        promised.append(threshold.false_alarms.rate)
        seen.append(1 - threshold.value)
    assert np.mean(promised) == pytest.approx(np.mean(seen), rel=0.15)
