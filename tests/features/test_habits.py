import pytest

from textassay.features.habits import measure_habits
from textassay.features.windows import even_windows
from textassay.text.view import View


def test_habits_match_a_count_by_hand():
    text = 'Cold night. He stood like a post, waiting. "Is it you?" She left, and he ran.'
    words = [2, 6, 3, 5]
    expected = {
        "length": (2 * 6 * 3 * 5) ** 0.25,
        "statements": 75,
        "fragments": 25,
        "commas": 100 * 2 / sum(words),
        "similes": 100 / sum(words),
        "participles": 100 / sum(words),
    }
    (values,) = measure_habits(even_windows(View(text).home[0], 100)[0], list(expected))
    assert values == pytest.approx(list(expected.values()))
